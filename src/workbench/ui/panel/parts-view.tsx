import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { printable } from "../../../report/article.ts";
import { Prose } from "../../../report/page/prose.tsx";
import { type Collection, type Item, itemLabel, type Part } from "../../controls.ts";
import { AddItem } from "./add-item.tsx";
import { ControlView, Messages } from "./control-view.tsx";
import type { Form } from "./form.ts";
import { once } from "./once.ts";

/** With more items than this, each starts folded. */
const MOST_UNFOLDED = 8;

function ItemView({ collection, item, form }: { collection: Collection; item: Item; form: Form }) {
  const [open, setOpen] = useState(collection.items.length <= MOST_UNFOLDED);
  return (
    <div class="item">
      <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
        <summary>{printable(item.label)}</summary>
        <div class="cells">{open && <PartsView parts={item.parts} form={form} small />}</div>
      </details>
      {collection.whole !== undefined && (
        <button
          type="button"
          class="icon remove"
          aria-label={`Remove ${item.label}`}
          title="Remove"
          disabled={!form.isSettled}
          {...once(() => form.remove(collection, item))}
        >
          ✕
        </button>
      )}
    </div>
  );
}

/** Why a collection is refused. That may be far from the button that was pressed, so it comes into view, once. */
function Refused({ problems, takeBack }: { problems: string[]; takeBack(): void }) {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const isTyping = document.activeElement?.matches("input, select, [contenteditable]");
    if (!isTyping) box.current?.scrollIntoView({ block: "nearest" });
  }, []);
  return (
    <div ref={box}>
      <Messages messages={problems} />
      <button type="button" {...once(takeBack)}>
        Take back the last change
      </button>
    </div>
  );
}

function CollectionView({ collection, form, small }: { collection: Collection; form: Form; small?: boolean }) {
  const { path, label, description, items, whole } = collection;
  const [adding, setAdding] = useState(false);
  const problems = form.problemsAt(path);
  return (
    <section class="collection">
      <div class="row">
        <h3>{printable(label)}</h3>
        {whole !== undefined && (
          <button
            type="button"
            aria-label={`Add to ${label}`}
            disabled={adding || !form.isSettled}
            onClick={() => setAdding(true)}
          >
            + Add
          </button>
        )}
      </div>
      {description && !small && (
        <p class="quiet">
          <Prose text={description} />
        </p>
      )}
      {problems.length > 0 && <Refused problems={problems} takeBack={() => form.takeBackLast(collection)} />}
      {adding && <AddItem collection={collection} form={form} close={() => setAdding(false)} />}
      {items.map((item) => (
        <ItemView key={item.path} collection={collection} item={item} form={form} />
      ))}
      <div class="tools removed">
        {form.removedFrom(collection).map(({ key, bringBack }) => (
          <button type="button" {...once(bringBack)}>
            Bring back {printable(itemLabel(collection, key))}
          </button>
        ))}
      </div>
    </section>
  );
}

export const PartsView = ({ parts, form, small }: { parts: Part[]; form: Form; small?: boolean }) => (
  <>
    {parts.map((part) =>
      part.kind === "control" ? (
        <ControlView key={part.path} control={part} form={form} small={small} />
      ) : (
        <CollectionView key={part.path} collection={part} form={form} small={small} />
      ),
    )}
  </>
);
