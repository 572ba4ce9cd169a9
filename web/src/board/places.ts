// Finds cells by where they are drawn, which works alike for squares, hexagons, layers and graphs.

import type { Picture, Place } from "../library/protocol";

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

/** The next cell in a direction. One straight ahead is preferred to one at the side. */
export function placeBeside({ cells }: Picture, from: Place, [right, down]: readonly [number, number]): Place {
  const beside = least(cells, ([, x, y]) => {
    const [across, below] = [x - from[1], y - from[2]];
    const ahead = across * right + below * down;
    return ahead > 1 ? ahead + 2 * Math.abs(across * down - below * right) : Infinity;
  });
  return beside ?? from;
}

const indexes = new WeakMap<Picture, Map<string, Place>>();

export function placeNamed(picture: Picture, name: string | undefined): Place | undefined {
  if (name === undefined) return undefined;
  const index = indexes.get(picture) ?? new Map(picture.cells.map((place) => [place[0], place]));
  indexes.set(picture, index);
  return index.get(name);
}
