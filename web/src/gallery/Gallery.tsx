import { useEffect, useRef } from "preact/hooks";

import cards from "../../generated/gallery.json";
import { linkTo } from "../address/address";
import { typeset } from "../ui/words";
import type { Card } from "./card";

const SHELVES = [
  { kind: "tour", mode: "explore", title: "Tours to explore" },
  { kind: "puzzle", mode: "play", title: "Puzzles to play" },
  { kind: "impossible", mode: "explore", title: "Impossible, and why" },
] as const;

export function Gallery() {
  // The history keeps which card was opened, so that Back returns to it.
  const opened = useRef<HTMLAnchorElement>(null);
  useEffect(() => opened.current?.focus(), []);
  return (
    <main class="gallery">
      <div class="heading">
        <h1>Gallery</h1>
        <p>Problems to start from. Open one, and change anything.</p>
      </div>
      {SHELVES.map(({ kind, mode, title }) => (
        <section key={kind}>
          <h2>{title}</h2>
          <ul>
            {(cards as unknown as Card[])
              .filter((card) => card.kind === kind)
              .map((card) => (
                <li key={card.title}>
                  <a
                    href={linkTo(mode, card.problem)}
                    ref={card.title === history.state ? opened : undefined}
                    onClick={() => history.replaceState(card.title, "")}
                  >
                    <img src={`data:image/svg+xml,${encodeURIComponent(card.svg)}`} alt="" />
                    <strong>{card.title}</strong>
                    <span class="muted">{typeset(card.summary)}</span>
                  </a>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </main>
  );
}
