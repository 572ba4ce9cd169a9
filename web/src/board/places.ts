// Finds cells by where they are drawn, which works alike for squares, hexagons, layers and graphs.

import type { Picture, Place } from "../library/protocol";

export type Pair = readonly [number, number];

function least(places: Place[], cost: (place: Place) => number): Place | undefined {
  let [best, lowest]: [Place | undefined, number] = [undefined, Infinity];
  for (const place of places) {
    const own = cost(place);
    if (own < lowest) [best, lowest] = [place, own];
  }
  return best;
}

/** The nearest cell to a point of the picture, if its centre is within `reach` cells. */
export function placeAt({ cells, cellSize, origin }: Picture, point: DOMPoint, reach: number): Place | undefined {
  return least(cells, ([, x, y]) => {
    const distance = Math.hypot(origin[0] + x - point.x, origin[1] + y - point.y);
    return distance <= reach * cellSize ? distance : Infinity;
  });
}

/**
 * The next cell in a direction from a point. One straight ahead is preferred to one at the side, but not by so much
 * that a row of hexagons is skipped.
 */
export function placeBeside({ cells }: Picture, from: Pair, [right, down]: Pair): Place | undefined {
  return least(cells, ([, x, y]) => {
    const [across, below] = [x - from[0], y - from[1]];
    const ahead = across * right + below * down;
    return ahead > 1 ? ahead + 1.5 * Math.abs(across * down - below * right) : Infinity;
  });
}

const indexes = new WeakMap<Picture, Map<string, Place>>();

export function placeNamed(picture: Picture, name: string | undefined): Place | undefined {
  if (name === undefined) return undefined;
  const index = indexes.get(picture) ?? new Map(picture.cells.map((place) => [place[0], place]));
  indexes.set(picture, index);
  return index.get(name);
}
