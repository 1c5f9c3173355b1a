// Usage: node peer.mjs PACKAGES tween.js|GSAP CASE. The work and the output of tracks.c.
import { createRequire } from "node:module";

const [packages, peer, name] = process.argv.slice(2);
const require = createRequire(`${packages}/`);
const COUNT = 100000;
const TICKS = 120;

/** @typedef {{ target: { x: number }, to: number, seconds: number, ease: number }} Track */
/** @typedef {(tracks: Track[]) => (seconds: number) => void} Starter */

/** @type {Starter} */
function startTweenJs(tracks) {
  const { Tween, Easing } = require("@tweenjs/tween.js");
  const eases = [Easing.Cubic.InOut, Easing.Quadratic.Out, Easing.Sinusoidal.InOut, Easing.Bounce.Out];
  const tweens = tracks.map(({ target, to, seconds, ease }) =>
    new Tween(target).to({ x: to }, seconds * 1000).easing(eases[ease]).start(0));
  // A plain loop is quicker than its Group.
  return (seconds) => {
    for (const tween of tweens) tween.update(seconds * 1000);
  };
}

/** @type {Starter} */
function startGsap(tracks) {
  const { gsap } = require("gsap");
  const eases = ["power2.inOut", "power1.out", "sine.inOut", "bounce.out"];
  const timeline = gsap.timeline({ paused: true });
  for (const { target, to, seconds, ease } of tracks) {
    timeline.to(target, { x: to, duration: seconds, ease: eases[ease], lazy: false }, 0);
  }
  return (seconds) => void timeline.time(seconds);
}

let seed = 1;
const tracks = Array.from({ length: COUNT }, (_, i) => {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  const ease = name === "mixed" ? (seed >>> 22) & 3 : 0;
  return { target: { x: 0 }, to: i % 500, seconds: 3 + (seed >>> 24) / 100, ease };
});
const advance = (peer === "GSAP" ? startGsap : startTweenJs)(tracks);

// The first ticks, which set the tweens up and warm the compiler, are not timed.
const WARM_UP = 30;
let start = process.cpuUsage();
for (let tick = 1; tick <= TICKS; tick++) {
  advance(tick / 60);
  if (tick === WARM_UP) start = process.cpuUsage();
}
const { user, system } = process.cpuUsage(start);
const sum = tracks.reduce((total, track) => total + track.target.x, 0);
console.log(((user + system) * 1000) / (TICKS - WARM_UP) / COUNT, sum);
process.exit(0);
