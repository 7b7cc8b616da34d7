import { useRef, useState } from "preact/hooks";
import type { Project } from "../../text/project.ts";
import { Reader } from "./reader.tsx";

/** The top bar is made afresh for each piece of work, and the manual stays open across that. */
let isKeptOpen = false;

/** The button that opens the manual, and the manual when it is open. `open` puts an example into the editor. */
export function Manual({ open }: { open(project: Project): void }) {
  const [isOpen, setOpen] = useState(isKeptOpen);
  const button = useRef<HTMLButtonElement>(null);
  const show = (next: boolean) => {
    isKeptOpen = next;
    setOpen(next);
  };
  const close = () => {
    show(false);
    button.current?.focus();
  };
  const openExample = (project: Project) => {
    const coversEditor = document.querySelector(".manual")?.getBoundingClientRect().left === 0;
    if (coversEditor) show(false);
    open(project);
  };
  return (
    <>
      <button type="button" ref={button} aria-expanded={isOpen} onClick={() => show(!isOpen)}>
        Manual
      </button>
      {isOpen && <Reader open={openExample} close={close} />}
    </>
  );
}
