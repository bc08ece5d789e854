let waiting: HTMLElement | undefined;

addEventListener('focus', () => {
  waiting?.focus({ preventScroll: true });
  waiting = undefined;
});

/**
 * Gives `element` the focus, as soon as the page has it. A plain `focus()` would take it from
 * wherever the user has gone while the page loaded, and close the palette as they type in it.
 */
export function focusWithinPage(element: HTMLElement | null): void {
  if (document.hasFocus()) element?.focus();
  else waiting = element ?? undefined;
}
