import type { Network } from '@gable/net';
import type { Context } from '../context.ts';
import type { Feed } from '../feed.ts';
import type { Memory } from '../memory.ts';
import type { Standing } from '../standing.ts';
import type { Visits } from '../visits.ts';
import type { Dialogs } from './dialogs.tsx';

/** What the screens share. */
export interface Parts {
  readonly ctx: Context;
  readonly network: Network;
  readonly standing: Standing;
  readonly visits: Visits;
  readonly memory: Memory;
  readonly feed: Feed;
  readonly dialogs: Dialogs;
}
