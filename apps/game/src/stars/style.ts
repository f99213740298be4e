export const STYLE = `
.gable-ui .star { width: 1.15em; height: 1.15em; vertical-align: -.18em; fill: var(--accent); stroke: var(--accent); stroke-width: 1.5; stroke-linejoin: round; }
.gable-ui .star.unlit { fill: none; stroke: #ffffff59; }
.gable-ui .stars { display: flex; justify-content: space-between; margin: 2px 0 8px; font-size: 18px; }
.gable-ui .stars:empty { display: none; }
.gable-ui .tally { display: flex; gap: 16px; align-items: center; height: 40px; padding: 0 16px; border-radius: 20px; font-size: 18px; white-space: nowrap; }
.gable-ui .tally b { animation: stars-pop .45s; }
.gable-ui .planks { display: flex; gap: 4px; }
.gable-ui .planks i { width: 8px; height: 20px; border-radius: 2px; background: #f0b44c; transform: skewX(-14deg); transition: background .15s; }
.gable-ui .planks .laid { background: #ffffff2b; }
.gable-ui .clue { font-size: 14px; text-align: center; text-wrap: balance; }
.gable-ui .clue.news { background: var(--accent); color: #231a05; font-weight: 600; }
.gable-ui .hints { display: grid; grid-template-columns: auto auto; gap: 3px 12px; align-items: center; padding: 8px 12px; border-radius: 10px; }
.gable-ui button.pause { display: grid; place-items: center; width: 40px; height: 40px; padding: 0; border-radius: 50%; pointer-events: auto; background: var(--paper); }
.gable-ui button.pause:hover:enabled { background: #39424f; }
.gable-ui .label { padding: 5px 12px; border-radius: 12px; text-align: center; }
.gable-ui .dialog .small { margin: 0; font-size: 13px; }
.gable-ui .dialog .title { display: flex; gap: 10px; align-items: center; font-size: 36px; white-space: nowrap; }
.gable-ui .shade:has(.title, .ending) { background: none; }
.gable-ui .dialog:has(.title, .ending) { width: 370px; margin: auto auto 5vh 4vw; }
@keyframes stars-pop { 30% { scale: 1.35; } }
@media (max-width: 600px), (max-height: 360px) { .gable-ui .hints { display: none; } }
@media (max-width: 400px) { .gable-ui .tally { gap: 10px; padding: 0 12px; font-size: 16px; } }
@media (max-width: 700px) { .gable-ui .dialog:has(.title, .ending) { margin: auto auto 0; } .gable-ui .dialog .title { font-size: 30px; } }
@media (prefers-reduced-motion) { .gable-ui .tally b { animation: none; } }`;
