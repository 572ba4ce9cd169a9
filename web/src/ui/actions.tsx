// Buttons and links, which act on what the user has just typed.

import type { ComponentChildren, Ref } from "preact";
import { useRef } from "preact/hooks";

import { type Address, formatAddress } from "../address/address";
import { act } from "../address/changes";
import { go } from "../address/store";

/** The control that a click is about to press, if the user is still in a field. */
function pressedWhileTyping({ target }: Event) {
  const isTyping = document.activeElement instanceof HTMLInputElement && target instanceof Element;
  return isTyping ? target.closest<HTMLElement>("button, a") : null;
}

// A field gives up its text when it loses the focus. At the press, that could move the button from under the mouse,
// and Safari would not do it at all. So the focus moves with the click, just before the button acts.
addEventListener("mousedown", (event) => pressedWhileTyping(event) && event.preventDefault(), { capture: true });
addEventListener("click", (event) => pressedWhileTyping(event)?.focus(), { capture: true });

interface Control {
  children: ComponentChildren;
  class?: string;
  label?: string;
}

interface ButtonProps extends Control {
  /** It must read the state when it runs, which may be after a change. */
  onClick: (event: MouseEvent) => unknown;
  disabled?: boolean;
  isPressed?: boolean;
  element?: Ref<HTMLButtonElement>;
}

/** It keeps the focus when it is disabled. A change that was waiting when it was pressed may yet enable it. */
export function Button({ onClick, disabled, isPressed, label, element, ...rest }: ButtonProps) {
  const isDisabled = useRef(disabled);
  isDisabled.current = disabled;
  return (
    <button
      {...rest}
      ref={element}
      aria-label={label}
      aria-disabled={disabled}
      aria-pressed={isPressed}
      onClick={(event) => void act(() => isDisabled.current === true || onClick(event))}
    />
  );
}

interface LinkProps extends Control {
  /** It is asked again when the link is followed. */
  to: () => Address;
  /** How to get there, if there is more to it than the new address. */
  onFollow?: (to: Address) => void;
  isCurrent?: boolean;
  element?: Ref<HTMLAnchorElement>;
}

export function Link({ to, onFollow = (there) => go(there, "push"), isCurrent, label, element, ...rest }: LinkProps) {
  const follow = (event: MouseEvent) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    void act(() => onFollow(to()));
  };
  return (
    <a
      {...rest}
      ref={element}
      href={formatAddress(to())}
      aria-label={label}
      aria-current={isCurrent ? "page" : undefined}
      onClick={follow}
    />
  );
}
