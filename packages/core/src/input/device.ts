import type { Device } from './api.ts';

/** The device that a control belongs to, by its name: `PadA` is `pad`, `TouchTap` is `touch`, and all else is `keys`. */
export function deviceOf(control: string): Device {
  if (control.startsWith('Touch')) return 'touch';
  return control.startsWith('Pad') ? 'pad' : 'keys';
}
