/**
 * The handlers of a button that acts once for a double click or a held key. After the first act, the button for
 * another item may be in its place.
 */
export const once = (act: () => void) => ({
  onClick: ({ detail }: MouseEvent) => detail <= 1 && act(),
  onKeyDown: (event: KeyboardEvent) => event.repeat && event.key === "Enter" && event.preventDefault(),
});
