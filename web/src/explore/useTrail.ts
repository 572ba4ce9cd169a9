import { ask } from "../library/ask";
import type { Description, PlacedNumber, Statement } from "../library/protocol";
import { useJob } from "../library/useJob";

/** A tour as numbers and moves to draw on the blank board, once the library has said where its moves run. */
export function useTrail(problem: Statement, { given }: Description, tour: string[] | undefined) {
  const trace = async (cells: string[], signal: AbortSignal): Promise<PlacedNumber[]> => {
    const [tracks, clues] = [await ask("trace", { problem, tour: cells }, signal), new Map(given)];
    return cells.map((cell, step) => ({
      cell,
      number: step + 1,
      isGiven: clues.has(cell),
      track: tracks[step] ?? null,
    }));
  };
  return useJob(tour && ((signal) => trace(tour, signal)), [tour]).value;
}
