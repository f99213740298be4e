/** A player's name is their colour made lighter, so that every colour can be read on the dark paper. */
const NAME_COLOUR = 'color-mix(in srgb, var(--player) 70%, white)';

export const STYLE = `
.gable-ui .dialog:has(> .online) { background-color: #171d27; }
.gable-ui .online { display: flex; flex-direction: column; gap: 8px; min-width: 0; }
.gable-ui .dialog .online h1 { font-size: 24px; overflow-wrap: anywhere; }
.gable-ui .dialog .online p { overflow-wrap: anywhere; }
.gable-ui .dialog .online .online-hint { margin: 0; font-size: 13px; }
.gable-ui .dialog .online h2 { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.gable-ui .online-plain { text-transform: none; letter-spacing: 0; font-size: 14px; color: var(--ink); }
.gable-ui .online-heading { display: flex; justify-content: space-between; }
.gable-ui .online-problem { color: var(--bad); user-select: text; }
.gable-ui .online-field { min-width: 0; min-height: 40px; font-size: 16px; }
.gable-ui .online-link { display: flex; gap: 6px; }
.gable-ui .online-link input { flex: 1; width: 0; }
.gable-ui .online-link input[readonly] { font-size: 13px; color: var(--dim); text-overflow: ellipsis; }
.gable-ui .online-link button { flex: none; padding: 0 14px; }
.gable-ui .online-link button:first-child { min-width: 8.6em; }
.gable-ui .online-pair { display: grid; grid-template-columns: 1fr 1fr; gap: 8px; }
.gable-ui .online-list { display: grid; grid-template-columns: 100%; gap: 4px; margin: 0; padding: 0; list-style: none; }
.gable-ui .online-list li { display: flex; gap: 4px; }
.gable-ui .online-name { flex: 1; min-width: 0; overflow: hidden; text-align: left; text-overflow: ellipsis; white-space: nowrap; }
.gable-ui .dialog button.online-name { padding: 0 12px; font-weight: 400; }
.gable-ui .dialog button.online-small { flex: none; width: 40px; padding: 0; font-size: 20px; font-weight: 400; }
.gable-ui .dialog button.online-danger { color: var(--bad); }
.gable-ui .dialog button.online-switch { display: flex; justify-content: space-between; align-items: center; padding: 0 12px; font-weight: 400; }
.gable-ui .online-switch::after { content: ""; width: 38px; height: 22px; border-radius: 11px; background: radial-gradient(circle, var(--ink) 7.5px, #0000 8.5px) left / 22px no-repeat #ffffff40; }
.gable-ui .online-switch[aria-checked=true]::after { background: radial-gradient(circle, #231a05 7.5px, #0000 8.5px) right / 22px no-repeat var(--accent); }
.gable-ui .online-member { flex: 1; display: flex; gap: 10px; align-items: center; min-width: 0; min-height: 40px; padding: 0 12px; border-radius: 9px; background: #ffffff0a; }
.gable-ui .online-member .dim { flex: none; font-size: 13px; }
.gable-ui .online-dot { flex: none; display: inline-block; width: .8em; height: .8em; border-radius: 50%; }

.gable-ui .online-sign { display: flex; gap: 6px; }
.gable-ui .online-sign button { display: flex; gap: 6px; align-items: center; height: 40px; padding: 0 14px; border-radius: 20px; font-size: 14px; font-weight: 600; white-space: nowrap; pointer-events: auto; background: var(--paper); }
.gable-ui .online-sign button:hover:enabled { background: #39424f; }
.gable-ui .online-sign button.online-round { justify-content: center; width: 40px; padding: 0; }
.gable-ui .online-sign .online-connection { min-width: 4.9em; margin-left: 6px; }
.gable-ui .online-connection { --bars: #6fdc8c; display: inline-flex; gap: 5px; align-items: baseline; font-size: 12px; font-weight: 400; font-variant-numeric: tabular-nums; letter-spacing: 0; text-transform: none; color: var(--dim); }
.gable-ui .online-connection[data-bars="2"] { --bars: var(--accent); }
.gable-ui .online-connection[data-bars="1"] { --bars: var(--bad); }
.gable-ui .online-connection[data-bars="0"] { color: var(--accent); }
.gable-ui .online-bars { display: inline-flex; gap: 1px; align-items: baseline; }
.gable-ui .online-bars i { width: 3px; height: 5px; border-radius: 1px; background: var(--bars); }
.gable-ui .online-bars i:nth-child(2) { height: 8px; }
.gable-ui .online-bars i:nth-child(3) { height: 11px; }
.gable-ui :is([data-bars="2"] i:nth-child(3), [data-bars="1"] i:nth-child(n + 2), [data-bars="0"] i:nth-child(n)) { background: #ffffff40; }

.gable-ui .online-speaker { font-weight: 600; color: ${NAME_COLOUR}; }
.gable-ui .online-news { color: var(--dim); }
.gable-ui .online-recent { display: flex; flex-direction: column; gap: 3px; align-items: start; max-width: min(340px, 62cqw); font-size: 14px; }
.gable-ui .online-recent p { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 3; max-width: 100%; margin: 0; padding: 0 10px; border: solid transparent; border-width: 3px 0; border-radius: 10px; overflow: hidden; overflow-wrap: anywhere; background: var(--paper); }
@container gable (max-width: 500px) {
  .gable-ui .online-recent { padding-bottom: 26cqh; }
  .gable-ui .online-recent p { -webkit-line-clamp: 2; }
  .gable-ui .online-recent p:nth-last-child(n + 4) { display: none; }
}
.gable-ui .online-log { display: flex; flex-direction: column-reverse; max-height: min(280px, 36cqh); overflow: auto; font-size: 14px; user-select: text; -webkit-user-select: text; }
.gable-ui .online-log:not(:has(p)) { display: none; }
.gable-ui .dialog .online-log p { margin: 0 2px 2px; overflow: hidden; }
.gable-ui .shade:has(.online-chat) { background: none; }
.gable-ui .dialog:has(> .online-chat) { width: 440px; margin: auto auto 0 0; padding: 10px; background-color: var(--paper); }
.gable-ui.covered:has(.online-chat) .label { visibility: visible; }
@media (pointer: coarse) { .gable-ui .dialog:has(> .online-chat) { margin: 0 auto auto; } }

.gable-ui .label[style*="--player"] { max-width: 180px; padding: 1px 9px; border-radius: 10px; overflow: hidden; text-overflow: ellipsis; font-weight: 600; color: ${NAME_COLOUR}; box-shadow: 0 0 0 1.5px var(--player) inset; }`;
