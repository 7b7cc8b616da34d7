import { withRoom } from "../model/arrays.ts";

/** Stands for a balance with no upper bound. */
export const ANY_BALANCE = 0x7fffffff;

/**
 * Steps in flat arrays, as a sparse matrix with row groups. A row is one step from one state: some nodes, each before
 * those that it leads to. A node has a choice for each option, or only one, and a choice has branches. Each `first…`
 * array also holds the end of its last group. In a chain, each row is one node with one choice, and all three share a number.
 */
export class Rows {
  size = 0;
  nodes = 0;
  choices = 0;
  branches = 0;
  decisions = 0;

  firstNode = new Int32Array(8);
  /** A row serves every balance of the pool from `least` to `most`, both included. */
  least = new Int32Array(8);
  most = new Int32Array(8);

  firstChoice = new Int32Array(8);
  /** By node: its number among the decisions, or −1. */
  decision = new Int32Array(8);
  /** The decisions' keys, end to end. */
  keys = new Float64Array(0);
  keyWidth = 0;

  firstBranch = new Int32Array(8);
  /** By branch: the state in which the step ends, or else the complement of a node's place in its row. */
  next = new Int32Array(16);
  chance = new Float64Array(16);
  price = new Int32Array(16);

  addBranch(next: number, chance: number, price: number): void {
    const branch = this.branches++;
    if (branch >= this.next.length) {
      this.next = withRoom(this.next, branch + 1);
      this.chance = withRoom(this.chance, branch + 1);
      this.price = withRoom(this.price, branch + 1);
    }
    this.next[branch] = next;
    this.chance[branch] = chance;
    // Memory that is never written takes no room.
    if (price !== 0) this.price[branch] = price;
  }

  endChoice(): void {
    this.firstBranch = withRoom(this.firstBranch, ++this.choices + 1);
    this.firstBranch[this.choices] = this.branches;
  }

  /** A decision has a key, which starts at `keys[at]`. */
  endNode(keys?: Float64Array, at = 0): void {
    this.firstChoice = withRoom(this.firstChoice, ++this.nodes + 1);
    this.decision = withRoom(this.decision, this.nodes);
    this.firstChoice[this.nodes] = this.choices;
    this.decision[this.nodes - 1] = keys ? this.decisions : -1;
    if (!keys) return;
    const { keyWidth } = this;
    this.keys = withRoom(this.keys, (this.decisions + 1) * keyWidth);
    for (let index = 0; index < keyWidth; index++) this.keys[this.decisions * keyWidth + index] = keys[at + index];
    this.decisions++;
  }

  /** Gives the row's number. */
  endRow(least: number, most: number): number {
    const row = this.size++;
    if (row + 1 >= this.firstNode.length) {
      this.firstNode = withRoom(this.firstNode, row + 2);
      this.least = withRoom(this.least, row + 2);
      this.most = withRoom(this.most, row + 2);
    }
    this.firstNode[row + 1] = this.nodes;
    this.least[row] = least;
    this.most[row] = Math.min(most, ANY_BALANCE);
    return row;
  }

  keyOf(node: number): Float64Array {
    return this.keys.subarray(this.decision[node] * this.keyWidth, (this.decision[node] + 1) * this.keyWidth);
  }

  /** A row's first node with this key, or −1. */
  nodeWith(row: number, key: Float64Array): number {
    const { keys, keyWidth, decision } = this;
    for (let node = this.firstNode[row]; node < this.firstNode[row + 1]; node++) {
      if (decision[node] < 0) continue;
      let index = keyWidth - 1;
      while (index >= 0 && keys[decision[node] * keyWidth + index] === key[index]) index--;
      if (index < 0) return node;
    }
    return -1;
  }

  bytes(): number {
    return 20 * this.size + 8 * this.nodes + 4 * this.choices + 16 * this.branches + 8 * this.keyWidth * this.decisions;
  }
}
