// The values that the forms offer. An empty one is the library's default.

import type { Choices } from "../ui/fields";

export const PIECES: Choices = [
  ["knight", "Knight"],
  ["king", "King (Hidato)"],
  ["wazir", "Wazir (Numbrix)"],
  ["camel", "Camel (1,3)"],
  ["zebra", "Zebra (2,3)"],
  ["giraffe", "Giraffe (1,4)"],
  ["pylons", "Pylons"],
];

export const SHAPES: Choices = [
  ["", "Flat"],
  ["cylinder", "Cylinder"],
  ["moebius", "Möbius strip"],
  ["torus", "Torus"],
  ["klein", "Klein bottle"],
  ["hex", "Hexagons"],
];

export const SYMMETRIES: Choices = [
  ["", "None"],
  ["half", "Half turn"],
  ["quarter", "Quarter turn"],
  ["left-right", "Left and right"],
  ["top-bottom", "Top and bottom"],
  ["diagonal", "Diagonal"],
];

export const MAGIC: Choices = [
  ["", "None"],
  ["rows", "Rows"],
  ["columns", "Columns"],
  ["both", "Rows, columns"],
  ["diagonals", "With diagonals"],
];

export const DIFFICULTIES: Choices = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];
