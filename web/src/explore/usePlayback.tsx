import { useEffect, useState } from "preact/hooks";

import { Piece, Trail } from "../board/marks";
import { ask } from "../library/ask";
import type { Description, Statement } from "../library/protocol";
import { useJob } from "../library/useJob";
import { isLinePuzzle, pieceOf } from "../problem/traits";
import { Button } from "../ui/actions";
import { useTrail } from "./useTrail";

export const MOST_PLAYED_CELLS = 10_000;
const MOVE_MS = 320;
/** A long tour is played faster, and then several moves at a time. */
const LONGEST_PLAY_MS = 30_000;
const FRAME_MS = 40;

/**
 * Plays a tour out on the blank board. There is no scene until the user asks, and none after the last move.
 * `withTour` waits for the tour of a problem that has just been changed.
 */
export function usePlayback(
  problem: Statement,
  description: Description,
  tour: string[] | undefined,
  withTour: (use: (tour?: string[]) => void) => void,
) {
  const [state, setState] = useState({ tour, step: 0, isPlaying: false });
  const length = tour?.length ?? 0;
  const isBegun = tour !== undefined && state.tour === tour && state.step > 0;
  const [step, isPlaying] = isBegun ? [state.step, state.isPlaying] : [length, false];

  const { value: picture } = useJob(isBegun ? (signal) => ask("draw", { problem }, signal) : undefined, [tour]);
  const trail = useTrail(problem, description, isBegun ? tour : undefined);
  const isReady = picture && trail;

  useEffect(() => {
    if (!isPlaying || !isReady) return;
    const moveMs = Math.min(MOVE_MS, LONGEST_PLAY_MS / length);
    const stride = Math.ceil(FRAME_MS / moveMs);
    const advance = () => setState({ tour, step: Math.min(length, step + stride), isPlaying: step < length });
    const timer = setTimeout(advance, stride * moveMs);
    return () => clearTimeout(timer);
  }, [state, isPlaying, isReady]);

  const watch = (from = 1) =>
    withTour((now) => setState({ tour: now, step: now === tour ? from : 1, isPlaying: true }));
  const controls = length > 1 && length <= MOST_PLAYED_CELLS && (
    <div class="playback">
      <Button
        class="watch"
        onClick={() => (isPlaying ? setState({ ...state, isPlaying: false }) : watch(step === length ? 1 : step))}
      >
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d={isPlaying ? "M2 1h3v10H2zM7 1h3v10H7z" : "M2 1l9 5-9 5z"} />
        </svg>
        {isPlaying ? "Pause" : "Watch"}
      </Button>
      <input
        type="range"
        aria-label="Step"
        aria-valuetext={`${step}, at ${tour?.[step - 1] ?? ""}`}
        min={1}
        max={length}
        value={step}
        onInput={(event) => setState({ tour, step: event.currentTarget.valueAsNumber, isPlaying: false })}
      />
    </div>
  );
  if (!isReady || (step === length && !isPlaying)) return { controls, watch };

  const [cell, isKnight] = [tour?.[step - 1], pieceOf(problem) === "knight"];
  const numbers = trail
    .filter(({ number, isGiven }) => number <= step || isGiven)
    .map((placed) => (placed.number < step ? placed : { ...placed, track: null }));
  const marks = (
    <>
      <Trail
        picture={picture}
        numbers={numbers}
        isNumbered={!isLinePuzzle(problem)}
        covered={isKnight ? cell : undefined}
      />
      <Piece picture={picture} cell={cell} isKnight={isKnight} />
    </>
  );
  return { controls, watch, scene: { picture, marks } };
}
