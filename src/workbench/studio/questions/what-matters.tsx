import type { Result } from "../../../stats/result.ts";
import type { Engine } from "../../ui/use-engine.ts";
import { SearchForm } from "./search-form.tsx";
import { useReading } from "./use-reading.tsx";

/** The studio's `sensitivity`. */
export function WhatMatters({ engine, result }: { engine: Engine; result: Result }) {
  const { reading, menus } = useReading(result);
  return (
    <SearchForm engine={engine} search={{ kind: "sensitivity", reading }} action="Rank the settings">
      <p>Each setting is moved a notch down and a notch up, to see which moves a figure most.</p>
      <div class="fields">{menus}</div>
    </SearchForm>
  );
}
