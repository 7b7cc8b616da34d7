export { playAll } from "./goal";
export { stepAll } from "./horizon";
export { makeNoise } from "./random";
