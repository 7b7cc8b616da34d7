import { SeededDice } from "../../dice/seeded-dice.ts";
import { streamOf } from "../../dice/stream.ts";
import type { Game } from "../../engine/model/game.ts";
import type { State } from "../../engine/model/system.ts";
import type { BestPlay } from "../../engine/solve/policy/best-play.ts";
import type { Narrator } from "../../engine/solve/policy/policy.ts";
import { plain } from "../../stats/format.ts";
import { optionInWords } from "../../stats/play-words.ts";
import { changesBetween, diary } from "./diary.ts";

/** Tells a decision, and what the other options were worth. */
export function narratorOf({ decisions, metrics, objective }: Game): Narrator {
  const { unit, odds } = metrics[objective?.metric ?? 0];
  const amount = (loss: number) =>
    `${plain(Number((odds ? 100 * loss : loss).toPrecision(3)))}${odds || unit === "%" ? " points" : unit ? ` ${unit}` : ""}`;
  return ({ name, options }, choice, losses) => {
    const said = (option: number) => optionInWords(name, options[option], decisions.get(name));
    const verdict = (loss: number) =>
      !Number.isFinite(loss)
        ? "might never end"
        : Math.abs(loss) < 1e-9
          ? "is as good"
          : `is ${amount(Math.abs(loss))} ${loss > 0 ? "worse" : "better"}`;
    const others = losses().flatMap((loss, option) =>
      option === choice ? [] : [`to ${said(option)} ${verdict(loss)}`],
    );
    return `decides to ${said(choice)} (${others.join("; ")})`;
  };
}

/** Some steps round an exploit's loop, which it may take luck or time to reach. */
export function exploitDiary(game: Game, exploit: NonNullable<BestPlay["exploit"]>): string[] {
  const played = exploit(
    ({ name, options }, choice) => `decides to ${optionInWords(name, options[choice], game.decisions.get(name))}`,
  );
  const { lines } = diary({ ...played, steps: 12, capped: true }, new SeededDice(streamOf("exploit")), true);
  const way = changesBetween(
    ...([game, played].map(({ tracks: [track] }) => track.view(track.start(new SeededDice(streamOf("start"))))) as [
      State,
      State,
    ]),
  );
  return way.length > 0 ? [`First get here: ${way.join(", ")}. Then, counting ${game.unit} afresh:`, ...lines] : lines;
}
