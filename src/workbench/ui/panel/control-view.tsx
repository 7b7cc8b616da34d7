import { useId } from "preact/hooks";
import { printable } from "../../../report/article.ts";
import { Prose } from "../../../report/page/prose.tsx";
import { capitalized } from "../../../words.ts";
import type { Control } from "../../controls.ts";
import { Field } from "./field.tsx";
import type { Form } from "./form.ts";

export const Messages = ({ messages }: { messages: string[] }) => (
  <>
    {messages.map((message) => (
      <p class="problem" role="alert">
        <Prose text={capitalized(message)} />
      </p>
    ))}
  </>
);

/** A description for where there is only plain text. */
export const hintOf = ({ description }: Control): string | undefined => description?.replaceAll("`", '"');

/** One setting. A `small` one is a cell among a skill's others, with no slider. */
export function ControlView({ control, form, small }: { control: Control; form: Form; small?: boolean }) {
  const id = useId();
  const { path, label, description } = control;
  const original = form.original(control);
  const typed = form.typed(path);
  const value = typed ?? control.value;
  const slider = small ? undefined : (original?.slider ?? control.slider);
  const problems = form.problemsAt(path);
  const set = (text: string) => form.set(control, text);
  return (
    <>
      <div class={typed === undefined ? "control" : "control changed"} title={small ? hintOf(control) : undefined}>
        <div class="row">
          <label for={id}>{printable(label)}</label>
          {typed !== undefined && (
            <button
              type="button"
              class="icon"
              aria-label={`Reset ${label}`}
              title="Back to how it was"
              onClick={() => form.reset(path)}
            >
              ↺
            </button>
          )}
          <Field
            control={{ ...control, on: original?.on ?? control.on }}
            id={id}
            name={path}
            value={value}
            set={set}
            invalid={problems.length > 0}
          />
        </div>
        {slider && (
          <input
            type="range"
            aria-label={`${label} slider`}
            {...slider}
            value={value}
            onInput={({ currentTarget }) => set(currentTarget.value)}
          />
        )}
        {!small && <Messages messages={problems} />}
        {!small && description && (
          <p class="quiet">
            <Prose text={description} />
          </p>
        )}
      </div>
      {small && <Messages messages={problems} />}
    </>
  );
}
