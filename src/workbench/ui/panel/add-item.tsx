import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { printable } from "../../../report/article.ts";
import { formatPath } from "../../../scenario/syntax/paths.ts";
import { matching } from "../../../words.ts";
import type { Collection, Item } from "../../controls.ts";
import { literal, nestedEntry } from "../../text/literal.ts";
import { hintOf, Messages } from "./control-view.tsx";
import { Field } from "./field.tsx";
import type { Form } from "./form.ts";

/** Items that start `from` some step, as phases do, are kept in that order. This is the first that starts after `from`. */
const firstAfter = (items: Item[], from: number) =>
  items.find(({ path, parts }) =>
    parts.some((part) => part.kind === "control" && part.path === `${path}.from` && Number(part.value) > from),
  );

/** Asks what a new skill, phase or the like is, and adds it. */
export function AddItem({ collection, form, close }: { collection: Collection; form: Form; close(): void }) {
  const { kind, path, items, blank } = collection;
  const id = useId();
  const [name, setName] = useState("");
  const [values, setValues] = useState(blank.map(([, { value }]) => value));
  const box = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => box.current?.querySelector<HTMLElement>("input, select")?.focus(), []);
  const isTaken =
    matching(
      name.trim(),
      items.map(({ label }) => label),
    ) !== undefined;

  const add = (event: Event) => {
    event.preventDefault();
    const given = blank.flatMap(([key, { on }], index) =>
      values[index].trim() === "" || (on && values[index] === "false")
        ? []
        : [nestedEntry([key], literal(values[index]))],
    );
    const value = blank[0]?.[0] === "" ? values[0] : given.length > 0 ? `{ ${given.join(", ")} }` : "{}";
    const later = kind === "list" && firstAfter(items, Number(values[blank.findIndex(([key]) => key === "from")]));
    if (later) form.insertBefore(collection, later, value);
    else form.add(collection, `${path}.${kind === "map" ? formatPath([name.trim()]) : items.length + 1}`, value);
    close();
  };
  return (
    <form class="item adding" ref={box} onSubmit={add}>
      <div class="cells">
        {kind === "map" && (
          <label class="control">
            Name
            <input
              type="text"
              required
              pattern=".*\S.*"
              value={name}
              onInput={({ currentTarget }) => setName(currentTarget.value)}
            />
          </label>
        )}
        {blank.map(([, control], index) => (
          <div class="control" title={hintOf(control)}>
            <label for={`${id}-${index}`}>{printable(control.label)}</label>
            <Field
              control={control}
              id={`${id}-${index}`}
              value={values[index]}
              set={(text) => setValues(values.with(index, text))}
            />
          </div>
        ))}
      </div>
      <Messages messages={isTaken ? ["There is already one of that name."] : []} />
      <div class="tools">
        <button type="submit" class="primary" disabled={isTaken}>
          Add
        </button>
        <button type="button" onClick={close}>
          Cancel
        </button>
      </div>
    </form>
  );
}
