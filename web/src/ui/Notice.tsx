import { notice } from "../address/store";
import { Message } from "./Message";

/** It floats at the foot of the window, so that it is seen wherever the page is scrolled to. */
export function Notice() {
  const shown = notice.value;
  return (
    <div class="notices" role="alert">
      {shown && (
        <p class={shown.isError ? "notice error" : "notice"}>
          <span>
            <Message text={shown.text} />
          </span>
          <button aria-label="Dismiss" onClick={() => (notice.value = undefined)}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}
