import type { PlayerId } from '@gable/core';
import type { Member, Network } from '@gable/net';
import { computed, signal } from '@gable/ui';
import type { Context } from './context.ts';

const MOST_KEPT = 100;
const MOST_SHOWN = 5;
/** For how long a line shows over the game. */
const SHOWN_SECONDS = 12;

/** A line of chat, or news of a player. */
export interface FeedLine {
  readonly key: number;
  readonly from: PlayerId;
  readonly name: string;
  readonly text: string;
  readonly isNews: boolean;
  /** Seconds since the game began. */
  readonly time: number;
}

const ROLE_NEWS = { guest: 'is now a guest', editor: 'may now edit', host: 'is now a host' } as const;

/** What has been said in the world, and who has come and gone. */
export function followFeed(ctx: Context, network: Network) {
  const lines = signal<readonly FeedLine[]>([]);
  /** The key of the oldest line that still shows over the game. */
  const firstRecent = signal(0);
  let keys = 0;
  let now = 0;
  let isCutOff = false;
  let world: string | undefined;
  let members: readonly Member[] = [];

  function add(from: PlayerId, name: string, text: string, isNews: boolean): void {
    const line = { key: keys, from, name, text, isNews, time: now };
    keys++;
    lines.value = [...lines.value, line].slice(-MOST_KEPT);
  }

  /** What was said before this player came, or while they were cut off, can be read in the chat, and does not show over the game. */
  function readChat(): void {
    lines.value = [];
    for (const { from, name, text } of network.chat) add(from, name, text, false);
    firstRecent.value = keys;
  }

  function tellOfMembers(): void {
    const before = new Map(members.map((member) => [member.id, member]));
    for (const { id, name, role } of network.members) {
      const was = before.get(id);
      before.delete(id);
      if (!was) add(id, name, 'has joined', true);
      else if (was.role !== role) add(id, name, ROLE_NEWS[role], true);
    }
    for (const { id, name } of before.values()) add(id, name, 'has left', true);
  }

  function catchUp(): void {
    const wasCutOff = isCutOff;
    isCutOff = network.state === 'reconnecting';
    if (isCutOff) return;
    const joined = network.state === 'online' ? network.world?.id : undefined;
    if (joined !== world || wasCutOff) readChat();
    if (joined === world && joined !== undefined && network.members !== members) tellOfMembers();
    world = joined;
    members = network.members;
  }

  catchUp();
  network.onChange(catchUp);
  network.onChat(({ from, name, text }) => add(from, name, text, false));

  const recent = computed(() => lines.value.filter(({ key }) => key >= firstRecent.value).slice(-MOST_SHOWN));
  ctx.system('update', ({ time }) => {
    now = time;
    const [oldest] = recent.value;
    if (oldest && time - oldest.time > SHOWN_SECONDS) firstRecent.value = oldest.key + 1;
  });
  return { lines, recent };
}

export type Feed = ReturnType<typeof followFeed>;
