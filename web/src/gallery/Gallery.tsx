import { useEffect, useRef } from "preact/hooks";

import cards from "../../generated/gallery.json";
import type { Address } from "../address/address";
import { go, memory } from "../address/store";
import { Link } from "../ui/actions";
import { typeset } from "../ui/words";
import type { Card } from "./card";

const SHELVES = [
  { kind: "tour", mode: "explore", title: "Tours to explore" },
  { kind: "puzzle", mode: "play", title: "Puzzles to play" },
  { kind: "impossible", mode: "explore", title: "Impossible, and why" },
] as const;

/** The history keeps which card was opened, so that Back returns to it. The card's problem starts with no memory. */
function open({ title }: Card, to: Address) {
  go({}, "replace", { card: title });
  go(to, "push", { card: undefined, moves: undefined, sheet: undefined, games: undefined });
}

export function Gallery() {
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
                  <Link
                    to={() => ({ mode, problem: card.problem, settings: [] })}
                    element={card.title === memory.value.card ? opened : undefined}
                    onFollow={(to) => open(card, to)}
                  >
                    <img src={`data:image/svg+xml,${encodeURIComponent(card.svg)}`} alt="" />
                    <strong>{card.title}</strong>
                    <span class="muted">{typeset(card.summary)}</span>
                  </Link>
                </li>
              ))}
          </ul>
        </section>
      ))}
    </main>
  );
}
