/** A knight about 100 units tall, around the origin. Fonts cannot be trusted to have one. */
export function Knight() {
  return (
    <g class="knight">
      <path d="M-30 42h64v-9l-5-3C33-2 26-29 2-35L-3-46-10-36-18-43-19-31C-25-24-27-17-38-2-41 4-33 12-28 9L-22 3C-15 3-8 0-4-6-3 8-21 14-24 30l-6 3z" />
      <circle cx="-14" cy="-20" r="3" />
    </g>
  );
}
