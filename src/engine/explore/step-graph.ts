import { TooLarge } from "../../errors.ts";
import { tail } from "../../tail.ts";
import { grouped } from "../../words.ts";
import { withRoom } from "../model/arrays.ts";
import type { Budget } from "./budget.ts";
import { Flows } from "./flows.ts";
import { FREE, type Prices } from "./prices.ts";
import type { Rows } from "./rows.ts";

const MOST_CHOSEN_ROUNDS = 2000;
/** How often a loop with decisions is asked whether it can be cut. */
const ROUNDS_BETWEEN_LOOKS = 32;
const FLOW_WORK = 8;
/** What a branch takes, with its share of nodes and flows. */
const BRANCH_BYTES = 64;

/**
 * One step from one state, as it is explored: a graph of nodes at which paths meet or the player decides. Node 0 is
 * where it starts, and has one choice, numbered 0. A branch leads to a state, or to the complement of a node.
 */
export class StepGraph {
  nodes = 0;
  private choices = 0;
  private branches = 0;
  private decisions = 0;

  private firstChoice = new Int32Array(8);
  private options = new Int32Array(8);
  private inward = new Int32Array(8);
  private keyAt = new Int32Array(8);
  private order = new Int32Array(8);
  /** By node: the chance of getting there, where every option counts in full. */
  private reach = new Float64Array(8);
  private keys = new Float64Array(0);
  private keyWidth = 0;

  private owner = new Int32Array(8);
  private head = new Int32Array(8);
  private last = new Int32Array(8);

  private link = new Int32Array(16);
  private target = new Int32Array(16);
  private price = new Int32Array(16);
  private chance = new Float64Array(16);

  private readonly atNodes = new Flows();
  private readonly atStates = new Flows();

  constructor(
    private readonly prices: Prices,
    private readonly budget: Budget,
  ) {}

  restart(): void {
    this.nodes = this.choices = this.branches = this.decisions = 0;
    this.open(this.addNode(), 1);
    this.reach[0] = 1;
  }

  /** A node that has no choices until it is opened. */
  addNode(): number {
    const node = this.nodes++;
    if (node >= this.reach.length) {
      this.firstChoice = withRoom(this.firstChoice, this.nodes);
      this.options = withRoom(this.options, this.nodes);
      this.inward = withRoom(this.inward, this.nodes);
      this.keyAt = withRoom(this.keyAt, this.nodes);
      this.order = withRoom(this.order, this.nodes);
      this.reach = withRoom(this.reach, this.nodes);
    }
    this.options[node] = this.inward[node] = this.reach[node] = 0;
    this.keyAt[node] = -1;
    return node;
  }

  /** Gives a node its choices, and returns the first. A decision has a key. */
  open(node: number, options: number, key?: Float64Array): number {
    const first = this.choices;
    this.choices += options;
    if (this.choices > this.head.length) {
      this.owner = withRoom(this.owner, this.choices);
      this.head = withRoom(this.head, this.choices);
      this.last = withRoom(this.last, this.choices);
    }
    this.firstChoice[node] = first;
    this.options[node] = options;
    for (let choice = first; choice < this.choices; choice++) {
      this.owner[choice] = node;
      this.head[choice] = -1;
    }
    if (key) {
      this.keyWidth = key.length;
      this.keyAt[node] = this.decisions++ * key.length;
      this.keys = withRoom(this.keys, this.decisions * key.length);
      for (let index = 0; index < key.length; index++) this.keys[this.keyAt[node] + index] = key[index];
    }
    return first;
  }

  addBranch(choice: number, target: number, chance: number, price: number): void {
    const branch = this.branches++;
    if (branch >= this.link.length) this.widen();
    this.link[branch] = -1;
    this.target[branch] = target;
    this.chance[branch] = chance;
    this.price[branch] = price;
    if (this.head[choice] < 0) this.head[choice] = branch;
    else this.link[this.last[choice]] = branch;
    this.last[choice] = branch;
    if (target >= 0) return;
    this.inward[~target]++;
    this.reach[~target] += this.reach[this.owner[choice]] * chance;
  }

  private widen(): void {
    this.budget.needs(BRANCH_BYTES * this.branches);
    this.link = withRoom(this.link, this.branches);
    this.target = withRoom(this.target, this.branches);
    this.price = withRoom(this.price, this.branches);
    this.chance = withRoom(this.chance, this.branches);
  }

  /** Puts the nodes in `order`, each before those that it leads to. It uses up the counts of branches that lead in. */
  private sort(inward = this.inward): Int32Array {
    const { order, link, target, head } = this;
    order[0] = 0;
    for (let place = 0, end = 1; end < this.nodes; place++) {
      const first = this.firstChoice[order[place]];
      for (let choice = first; choice < first + this.options[order[place]]; choice++)
        for (let branch = head[choice]; branch >= 0; branch = link[branch])
          if (target[branch] < 0 && --inward[~target[branch]] === 0) order[end++] = ~target[branch];
    }
    return order;
  }

  /** At most the chance of getting to one of some nodes. */
  reachOf(nodes: ArrayLike<number>, count = nodes.length): number {
    let sum = 0;
    for (let index = 0; index < count; index++) sum += this.reach[nodes[index]];
    return sum;
  }

  /**
   * Whether a loop may be cut, as it is all but sure not to get to the nodes that start its next round, however it is
   * played. `entered` is its reach at the first round.
   */
  isSpent(nodes: ArrayLike<number>, count: number, rounds: number, entered: number): boolean {
    const least = tail.cut * Math.min(1, entered);
    if (this.reachOf(nodes, count) <= least) return true;
    if (this.decisions === 0 || rounds % ROUNDS_BETWEEN_LOOKS !== ROUNDS_BETWEEN_LOOKS - 1) return false;
    if (rounds > MOST_CHOSEN_ROUNDS)
      throw new TooLarge(`the player can repeat a loop more than ${grouped(MOST_CHOSEN_ROUNDS)} times in one step`);
    this.budget.spend(FLOW_WORK * this.branches);
    const order = this.sort(this.inward.slice(0, this.nodes));
    const best = new Float64Array(this.nodes);
    for (let index = 0; index < count; index++) best[nodes[index]] = 1;
    for (let place = this.nodes - 1; place >= 0; place--) {
      const node = order[place];
      for (let option = 0; option < this.options[node]; option++) {
        let sum = 0;
        for (let branch = this.head[this.firstChoice[node] + option]; branch >= 0; branch = this.link[branch])
          if (this.target[branch] < 0) sum += this.chance[branch] * best[~this.target[branch]];
        best[node] = Math.max(best[node], sum);
      }
    }
    return best[0] <= least;
  }

  /** Starts again from a stored row, with only the option that `choose` gives at each decision that is reached. */
  follow(rows: Rows, row: number, choose: (node: number) => number): this {
    const [first, end] = [rows.firstNode[row], rows.firstNode[row + 1]];
    const mine = [0];
    this.restart();
    for (let node = first; node < end; node++) {
      const own = mine[node - first];
      if (own === undefined || rows.firstChoice[node] === rows.firstChoice[node + 1]) continue;
      const choice = own === 0 ? 0 : this.open(own, 1);
      const taken = rows.firstChoice[node] + (rows.decision[node] < 0 ? 0 : choose(node));
      for (let branch = rows.firstBranch[taken]; branch < rows.firstBranch[taken + 1]; branch++) {
        const next = rows.next[branch];
        if (next < 0) mine[~next] ??= this.addNode();
        this.addBranch(choice, next < 0 ? ~mine[~next] : next, rows.chance[branch], rows.price[branch]);
      }
    }
    return this;
  }

  /** Where a step with no decisions ends, and at what price. They hold until the graph is used again. */
  outcomes(): Flows {
    const { atNodes, atStates, link, target, price, chance, prices } = this;
    const order = this.sort();
    atNodes.clear();
    atStates.clear();
    atNodes.add(0, FREE, 1);
    let work = 0;
    for (let place = 0; place < this.nodes; place++) {
      const node = order[place];
      if (this.options[node] === 0) continue;
      for (let flow = atNodes.firstOf(node); flow >= 0; flow = atNodes.link[flow]) {
        const paid = atNodes.price[flow];
        const share = atNodes.chance[flow];
        for (let branch = this.head[this.firstChoice[node]]; branch >= 0; branch = link[branch], work += FLOW_WORK) {
          const to = target[branch];
          if (to < 0) atNodes.add(~to, prices.sum(paid, price[branch]), share * chance[branch]);
          else atStates.add(to, prices.sum(paid, price[branch]), share * chance[branch]);
        }
        if (work < 1e6) continue;
        this.budget.needs(BRANCH_BYTES * (atNodes.size + atStates.size + prices.table.size));
        this.budget.spend(work);
        work = 0;
      }
    }
    this.budget.spend(work);
    return atStates;
  }

  /** Adds a step with no decisions to a chain, as one node with one choice. */
  storeOutcomes(rows: Rows): void {
    const { size, target, chance, price } = this.outcomes();
    for (let entry = 0; entry < size; entry++) rows.addBranch(target[entry], chance[entry], price[entry]);
    rows.endChoice();
    rows.endNode();
  }

  /** Adds the whole graph to some rows. */
  store(rows: Rows): void {
    const { atNodes, atStates, link, target, price, chance, inward: placeOf } = this;
    const order = this.sort();
    for (let place = 0; place < this.nodes; place++) placeOf[order[place]] = place;
    if (this.decisions > 0) rows.keyWidth = this.keyWidth;
    for (let place = 0; place < this.nodes; place++) {
      const node = order[place];
      for (let option = 0; option < this.options[node]; option++) {
        atNodes.clear();
        atStates.clear();
        for (let branch = this.head[this.firstChoice[node] + option]; branch >= 0; branch = link[branch])
          if (target[branch] < 0) atNodes.add(placeOf[~target[branch]], price[branch], chance[branch]);
          else atStates.add(target[branch], price[branch], chance[branch]);
        for (let entry = 0; entry < atNodes.size; entry++)
          rows.addBranch(~atNodes.target[entry], atNodes.chance[entry], atNodes.price[entry]);
        for (let entry = 0; entry < atStates.size; entry++)
          rows.addBranch(atStates.target[entry], atStates.chance[entry], atStates.price[entry]);
        rows.endChoice();
      }
      rows.endNode(this.keyAt[node] < 0 ? undefined : this.keys, this.keyAt[node]);
    }
  }
}
