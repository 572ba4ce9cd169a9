import { Failure } from "../library/failure";

const LARGEST_FILE = 4 << 20;

/** A file's text, for the user to see and correct. `File.text` would take every file for UTF-8. */
export async function textOf(file: File): Promise<string> {
  if (file.size > LARGEST_FILE) throw new Failure("input", "a file of over 4 MB is too large for a browser");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const begins = (first: number, second: number) => bytes[0] === first && bytes[1] === second;
  const encoding = begins(0xff, 0xfe) ? "utf-16le" : begins(0xfe, 0xff) ? "utf-16be" : "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Failure("input", "this is not UTF-8 text: save it as UTF-8");
  }
}
