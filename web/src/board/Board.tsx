import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";

import { isChanging } from "../address/changes";
import type { Picture } from "../library/protocol";
import { Svg, parseSvg } from "../ui/svg";
import { Frame } from "./marks";
import { type Keys, useKeyboard } from "./useKeyboard";
import { type Strokes, usePointer } from "./usePointer";

/** A board with more cells across than this is hard to tap on a phone, and gets zoom buttons. */
const MOST_CELLS_UNZOOMED = 13;

interface Props extends Keys {
  picture: Picture;
  isBusy: boolean;
  /** What a screen reader says of a cell, after its name. */
  describe: (cell: string) => string;
  strokes?: Strokes;
  /** Drawn on top, from the picture's origin. */
  children?: ComponentChildren;
}

/** A picture from the library whose cells can be picked by mouse, touch or keyboard. */
export function Board({ picture, isBusy, describe, strokes, children, ...keys }: Props) {
  const element = useMemo(() => parseSvg(picture.svg), [picture]);
  const { width, height } = element.viewBox.baseVal;
  const withCursor = (use: (cell: string) => void) => (cell: string) => {
    keys.cursor.value = cell;
    use(cell);
  };
  const onPick = withCursor(keys.onPick);
  const { place: cursor, onKeyDown } = useKeyboard(picture, { ...keys, onPick });
  const { hovered, handlers } = usePointer(
    picture,
    onPick,
    strokes && { ...strokes, onEnter: withCursor(strokes.onEnter) },
  );

  const [wantedZoom, setZoom] = useState(1);
  const mostZoom =
    2 ** Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / picture.cellSize / MOST_CELLS_UNZOOMED)));
  const zoom = Math.min(wantedZoom, mostZoom);
  const [isFocused, setFocused] = useState(false);
  const [frame, help] = [useRef<HTMLDivElement>(null), useId()];
  useLayoutEffect(() => {
    frame.current?.querySelector(":focus-visible .cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor?.[0]]);

  return (
    <figure class="board-frame" aria-busy={isBusy || isChanging.value} ref={frame}>
      <div
        class="viewport"
        role="application"
        aria-label="Board"
        aria-describedby={help}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onFocus={() => setFocused(true)}
        onBlur={() => setFocused(false)}
      >
        <div class="layers" style={{ "--width": width, "--height": height, "--zoom": zoom }}>
          <Svg element={element} />
          <svg
            class={strokes && zoom === 1 ? "overlay draggable" : "overlay"}
            viewBox={`0 0 ${width} ${height}`}
            aria-hidden="true"
            {...handlers}
          >
            <g transform={`translate(${picture.origin.join(" ")})`}>
              {children}
              <Frame picture={picture} cell={hovered} kind="hover" />
              <Frame picture={picture} cell={cursor?.[0]} kind="cursor" />
            </g>
          </svg>
        </div>
      </div>
      <figcaption id={help}>
        Arrow keys move, Enter picks a cell, and Delete clears it.{keys.onDigit && " Digits give a number."}
      </figcaption>
      {mostZoom > 1 && (
        <div class="zoom">
          <button aria-label="Zoom out" disabled={zoom === 1} onClick={() => setZoom(zoom / 2)}>
            −
          </button>
          <button aria-label="Zoom in" disabled={zoom === mostZoom} onClick={() => setZoom(zoom * 2)}>
            +
          </button>
        </div>
      )}
      <p class="unseen" aria-live="polite">
        {isFocused && cursor && `${cursor[0]}, ${cursor[3] ? "hole" : describe(cursor[0])}`}
      </p>
    </figure>
  );
}
