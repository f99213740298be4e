import { type Lane, type ProfiledFrame, SPAN } from '@gable/core';

const MOST_WORST = 6;

/** Milliseconds of a frame by name, largest first. */
export function sharesOf({ spans, rows }: ProfiledFrame, by: 'plugin' | 'part'): [name: string, ms: number][] {
  const shares = new Map<string, number>();
  for (let at = 0; at < spans.length; at += SPAN) {
    const { plugin, label } = rows[spans[at]!]!;
    const name = by === 'plugin' ? plugin : `${plugin}: ${label}`;
    shares.set(name, (shares.get(name) ?? 0) + spans[at + 3]!);
  }
  return [...shares].sort(([, a], [, b]) => b - a);
}

/** The latest frames of each lane, and the worst ones so far. */
export class FrameLog {
  readonly recent: Record<Lane, ProfiledFrame[]> = { worker: [], main: [], jobs: [] };
  worst: ProfiledFrame[] = [];

  add(frame: ProfiledFrame, most: number): void {
    const recent = this.recent[frame.lane];
    recent.push(frame);
    if (recent.length > most) recent.splice(0, recent.length - most);
    const toBeat = this.worst[MOST_WORST - 1]?.duration ?? 0;
    if (frame.duration <= toBeat) return;
    this.worst = [...this.worst, frame].sort((a, b) => b.duration - a.duration).slice(0, MOST_WORST);
  }

  clear(): void {
    for (const recent of Object.values(this.recent)) recent.length = 0;
    this.worst = [];
  }

  /** Every frame that is kept, once each. */
  all(): ProfiledFrame[] {
    const recent = Object.values(this.recent).flat();
    return [...new Set([...recent, ...this.worst])];
  }
}
