const SLOTS = `
.gable-ui .item-icon { display: inline-block; width: 32px; height: 32px; vertical-align: middle; }
.gable-ui .item-icon canvas { display: block; width: 100%; height: 100%; }
.gable-ui .item-slots { display: grid; gap: var(--gap); }
.gable-ui .item-slots .item-slot, .gable-ui .item-slot.carried { position: relative; display: grid; place-items: center; width: var(--slot); height: var(--slot);
  min-height: 0; padding: 0; border-radius: calc(var(--slot) / 6); touch-action: none; -webkit-touch-callout: none; -webkit-tap-highlight-color: transparent; }
.gable-ui .item-slots .item-slot { background: #ffffff12; box-shadow: 0 0 0 1px #ffffff14 inset, 0 2px 4px #0004 inset; transition: scale .1s, background .1s; }
.gable-ui .item-slot > * { pointer-events: none; }
.gable-ui .item-slot .item-icon { position: absolute; inset: 8%; width: auto; height: auto; filter: drop-shadow(0 2px 1px #0007); }
.gable-ui .item-slot b { position: absolute; right: 8%; bottom: 4%; font: 700 max(11px, var(--slot) * .27)/1.1 system-ui, sans-serif; color: #fff;
  text-shadow: 0 1px 0 #000, 1px 0 0 #000, -1px 0 0 #000, 0 -1px 0 #000, 0 1px 3px #000; animation: item-pop .22s; }
.gable-ui .item-slot i { position: absolute; left: 9%; top: 5%; font: 600 10px/1.1 system-ui, sans-serif; color: var(--dim); opacity: .75; }
@keyframes item-pop { from { scale: 1.35; } }`;

const HOTBAR = `
.gable-ui .hotbar { --gap: 4px; --slot: clamp(20px, min((100cqw - 116px) / 9.8, 11cqh), 52px); position: relative; display: flex; gap: 6px; }
.gable-ui .hotbar .item-slots, .gable-ui .hotbar .bag-button { pointer-events: auto; border-radius: calc(var(--slot) / 6 + 5px); background: var(--paper);
  box-shadow: 0 0 0 1px var(--line) inset, 0 4px 16px #0005; }
.gable-ui .hotbar .item-slots { grid-auto-flow: column; padding: 5px; }
.gable-ui .hotbar .item-slot[aria-current=true] { z-index: 1; scale: 1.1; background: #59606b; box-shadow: 0 0 0 2.5px var(--accent), 0 2px 10px #0008; }
.gable-ui .hotbar .bag-button { width: calc(var(--slot) * .8 + 10px); padding: 0; touch-action: manipulation; }
.gable-ui .hotbar .bag-button:hover:enabled { background: #39424f; }
.gable-ui .bag-button svg { display: block; margin: auto; width: min(26px, 70%); fill: none; stroke: var(--ink); stroke-width: 1.7; stroke-linecap: round; }
.gable-ui .held-name { position: absolute; left: 50%; bottom: calc(100% + 8px); translate: -50%; padding: 2px 12px; border-radius: 12px; white-space: nowrap;
  font-size: 14px; font-weight: 600; background: var(--paper); opacity: 0; animation: held-name 2s; }
@keyframes held-name { 0%, 75% { opacity: 1; } }
@container gable (max-width: 480px) {
  .gable-ui .hotbar { --gap: 2px; --slot: min((100cqw - 48px) / 9, 11cqh); flex-direction: column-reverse; align-items: center; }
  .gable-ui .hotbar .item-slots { padding: 4px; }
  .gable-ui .hotbar .bag-button { width: 52px; height: 36px; }
  .gable-ui .hotbar .item-slot i { display: none; } }`;

const BAG = `
.gable-ui .dialog:has(> .bag) { width: auto; padding: 16px 20px; background-color: #171d27f7; }
.gable-ui .bag { --gap: 4px; --slot: clamp(28px, min((100cqw - 96px) / 9, (100cqh - 200px) / var(--rows)), 54px); --rows: 4.2;
  display: grid; grid-template-columns: auto; gap: 12px; }
.gable-ui .bag.beside-chest { --rows: 8.2; }
.gable-ui .bag h2 { margin: 0 0 8px; max-width: calc(var(--slot) * 8); font-size: 13px; line-height: 24px; color: var(--ink); overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.gable-ui .bag .item-slots { grid-template-columns: repeat(9, var(--slot)); }
.gable-ui .bag .item-slots + .item-slots { margin-top: 8px; padding-top: 8px; border-top: 1px solid var(--line); }
.gable-ui .bag .item-slot:focus { outline: 2px solid var(--ink); outline-offset: -1px; }
.gable-ui .bag .item-slots .item-slot.lifted { background: #ffc85738; box-shadow: 0 0 0 2px var(--accent) inset; outline-color: var(--accent); }
.gable-ui .bag:has(.carried) .emptied > * { opacity: .25; }
.gable-ui .item-slot.carried { position: fixed; z-index: 1; translate: -50% -60%; scale: 1.15; pointer-events: none; }
.gable-ui .bag footer, .gable-ui .bag .added { width: 0; min-width: 100%; }
.gable-ui .bag footer { display: grid; grid-template-columns: minmax(0, 1fr) auto; gap: 8px; align-items: center; }
.gable-ui .item-details { min-height: 40px; line-height: 20px; align-content: center; overflow-wrap: anywhere; }
.gable-ui .item-details div { font-size: 12px; line-height: 15px; }
.gable-ui .item-details .problem { color: var(--bad); }
.gable-ui .item-actions { display: flex; gap: 4px; font-size: 13px; }
.gable-ui .item-actions button { min-width: 56px; }
.gable-ui .item-hints { grid-column: 1 / -1; display: flex; flex-wrap: wrap; gap: 4px 14px; justify-content: center; font-size: 12px; color: var(--dim); }
.gable-ui .bag .bag-close { grid-area: 1 / -2; justify-self: end; width: 36px; height: 32px; min-height: 0; margin: -5px -4px 0 0; padding: 0; font-size: 22px; line-height: 1; background: none; }
.gable-ui .bag > section:first-child { grid-area: 1 / 1; }
@container gable (max-width: 480px) {
  .gable-ui .dialog:has(> .bag) { padding: 12px 8px; }
  .gable-ui .bag { --gap: 2px; --slot: calc((100cqw - 56px) / 9); } }
@container gable (max-height: 480px) and (min-width: 481px) {
  .gable-ui .dialog:has(> .bag) { padding: 10px 12px; }
  .gable-ui .bag { --gap: 2px; --slot: clamp(28px, min((100cqw - 64px) / 9, (100cqh - 152px) / 4), 48px); gap: 6px 16px; }
  .gable-ui .bag h2 { margin-bottom: 4px; }
  .gable-ui .item-hints { display: none; } }
@container gable (max-height: 480px) and (min-width: 600px) {
  .gable-ui .bag.beside-chest { --slot: min((100cqw - 96px) / 18, 48px); grid-template-columns: auto auto; }
  .gable-ui .bag.beside-chest > section:nth-child(2) { grid-area: 1 / 2; }
  .gable-ui .bag footer { grid-column: 1 / -1; } }
@media (prefers-reduced-motion: reduce) { .gable-ui .item-slot b { animation: none; } }`;

export const STYLE = SLOTS + HOTBAR + BAG;
