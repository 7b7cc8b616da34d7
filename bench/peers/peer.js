// The three main workloads as a plain loop on seedrandom's default generator. Usage and output are those of peer.c.
import seedrandom from "seedrandom";

const random = seedrandom("peer");
const roll = (sides) => Math.floor(random() * sides) + 1;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const [workload, trials] = [process.argv[2], Number(process.argv[3])];
const meanOf = (tally) => tally.reduce((sum, count, value) => sum + count * value, 0) / trials;

function campaigns() {
  const [days, hours, gold] = [4096, 16384, 8192].map((size) => new Float64Array(size));
  for (let trial = 0; trial < trials; trial++) {
    let day = 0;
    for (const sides of [20, 12, 10, 8, 6, 4, 4]) for (day++; roll(sides) < sides; ) day++;
    days[day]++;
    hours[4 * day]++;
    gold[2 * day]++;
  }
  return { days: meanOf(days), hours: meanOf(hours), gold: meanOf(gold) };
}

/** A season of one skill. `tries` is -1 for neglect and 0 for maintenance. Returns the quarters of KF left. */
function train(skill, tries, before) {
  let left = before;
  for (let made = 0; tries > 0 && skill.rating < skill.peak && made < 3 && left >= 4; made++, left -= 4) skill.rating++;
  for (let made = 0; skill.rating === skill.peak && made < tries && left >= 4; made++, left -= 4) {
    if (made > 0 && roll(100) > 50) break;
    const [chance, face] = [90 - skill.rating, roll(100)];
    if (face > clamp(chance, 5, 95)) continue;
    skill.rating += face <= clamp(Math.round(chance / 20), 1, 5) ? 4 : skill.rating >= 90 ? 1 : 2;
    skill.peak = skill.rating;
  }
  if (left < before) return left;
  if (tries >= 0 && left > 0) return left - 1;
  if (roll(100) <= 25 && skill.rating > 0) skill.rating--;
  return left;
}

function twentySkills(crowded) {
  const plans = [...Array(6).fill(crowded ? 3 : 1), 1, 1, 1, 1, 0, 0, 0, 0, ...Array(6).fill(crowded ? 1 : -1)];
  const [ratings, peaks] = [0, 1].map(() => Array.from({ length: 800 }, () => new Float64Array(256)));
  for (let trial = 0; trial < trials; trial++) {
    const skills = plans.map((_, index) => ({ rating: 30 + index, peak: 30 + index }));
    for (let season = 0; season < 40; season++)
      for (let index = 0, left = crowded ? 64 : 104; index < 20; index++) {
        left = train(skills[index], plans[index], left);
        ratings[20 * season + index][skills[index].rating]++;
        peaks[20 * season + index][skills[index].peak]++;
      }
  }
  return { "Skill 01.peak": meanOf(peaks[780]), "Skill 20.rating": meanOf(ratings[799]) };
}

const started = performance.now();
const means = workload === "campaigns" ? campaigns() : twentySkills(workload === "crowded");
console.log(JSON.stringify({ ...means, seconds: (performance.now() - started) / 1000 }));
