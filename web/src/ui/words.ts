/** A whole number of any size, with commas between its thousands. */
export function grouped(number: number | string): string {
  return BigInt(number).toLocaleString("en");
}

export function plural(number: number | string, one: string, several = `${one}s`): string {
  return `${grouped(number)} ${String(number) === "1" ? one : several}`;
}

export function listed(items: string[], type: "conjunction" | "disjunction"): string {
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

/** The library writes `8x8`, as on a command line. */
export function typeset(summary: string): string {
  return summary.replace(/^[\dx]+/, (size) => size.replaceAll("x", "×"));
}
