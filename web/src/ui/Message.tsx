/** The library quotes marks and options between backticks, as for a terminal. Here they are set as code. */
export function Message({ text }: { text: string }) {
  return (
    <>{text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? <code key={index}>{part || '""'}</code> : part))}</>
  );
}
