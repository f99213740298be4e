import { TICK_RATE, messageOf } from '@gable/core';
import type { Network, ServerProfile, net } from '@gable/net';
import { signal } from '@gable/ui';
import { type Context, attempt } from '../context.ts';
import { bytesText, msText } from './words.ts';

const REFRESH_MS = 1000;
const RECORDING_FILE = 'server.gablerec';
/** A server that runs fewer than this share of its ticks is not keeping up. */
const KEEPING_UP = 0.95;

const rateText = (bytes: number) => (bytes > 0 ? `${bytesText(Math.round(bytes))}/s` : '');

/** What the overlay shows of the server, while this page is a host in a world on one. */
export class ServerState {
  /** Whether the page's world is on a server, whatever this player's role. */
  readonly isOnline = signal(false);
  readonly isHost = signal(false);
  /** Whether the overlay shows the server in place of this page. */
  readonly isChosen = signal(false);
  readonly profile = signal<ServerProfile | undefined>(undefined);
  readonly problem = signal('');
  readonly isRecording = signal(false);
  readonly #ctx: Context;
  #askedAt = -Infinity;
  #isAsking = false;

  constructor(ctx: Context) {
    this.#ctx = ctx;
    ctx.system('update', () => {
      const network = this.#network;
      this.isOnline.value = ctx.map.world.online === true;
      this.isHost.value = this.isOnline.value && network?.role === 'host';
      if (!this.isHost.value) this.#forget();
      const isWatched = ctx.options.show && this.isChosen.value && network?.state === 'online';
      if (isWatched && !this.#isAsking && performance.now() - this.#askedAt >= REFRESH_MS) void this.#ask(network);
    });
  }

  readonly toggleRecording = (): Promise<void> =>
    attempt(this.#ctx, async () => {
      const network = this.#network!;
      if (!this.isRecording.value) {
        await network.startRecording();
        this.isRecording.value = true;
        return;
      }
      this.isRecording.value = false;
      await this.#ctx.files.write(RECORDING_FILE, await network.stopRecording());
      this.#ctx.notify(`Saved ${RECORDING_FILE}. "gable profile" measures it.`);
    });

  get #network(): Network | undefined {
    return this.#ctx.find<typeof net>('net')?.service;
  }

  #forget(): void {
    this.isChosen.value = false;
    this.isRecording.value = false;
    this.profile.value = undefined;
  }

  async #ask(network: Network): Promise<void> {
    this.#isAsking = true;
    this.#askedAt = performance.now();
    try {
      this.profile.value = await network.profile();
      this.problem.value = '';
    } catch (error) {
      this.problem.value = messageOf(error);
    }
    this.#isAsking = false;
  }
}

/** Lets a host choose between this page's figures and the server's. */
export function SideButtons({ server }: { server: ServerState }) {
  if (!server.isHost.value) return null;
  const button = (label: string, isServer: boolean) => {
    const choose = () => {
      server.isChosen.value = isServer;
    };
    return (
      <button aria-pressed={server.isChosen.value === isServer} onClick={choose}>
        {label}
      </button>
    );
  };
  return (
    <div class="row sides">
      {button('This page', false)}
      {button('The server', true)}
    </div>
  );
}

function headlineOf({ tickRate, tick }: ServerProfile): string {
  const times = `Half take under ${msText(tick.p50)} ms, and one in a hundred over ${msText(tick.p99)} ms.`;
  return `The server runs ${Math.round(tickRate)} of ${TICK_RATE} ticks a second. ${times}`;
}

function ServerTable({ profile: { plugins } }: { profile: ServerProfile }) {
  const rows = plugins.toSorted((a, b) => b.bytesOut - a.bytesOut || a.id.localeCompare(b.id));
  const sumOf = (field: 'milliseconds' | 'bytesOut' | 'bytesIn') => rows.reduce((sum, row) => sum + row[field], 0);
  const all = {
    id: 'All',
    milliseconds: sumOf('milliseconds'),
    bytesOut: sumOf('bytesOut'),
    bytesIn: sumOf('bytesIn'),
  };
  const rowOf = ({ id, milliseconds, bytesOut, bytesIn }: typeof all) => (
    <tr key={id} data-row={id}>
      <td title={id}>{id}</td>
      <td>{msText(milliseconds)}</td>
      <td>{rateText(bytesOut)}</td>
      <td>{rateText(bytesIn)}</td>
    </tr>
  );
  return (
    <table class="server">
      <thead>
        <tr>
          <th>plugin</th>
          <th>ms a tick</th>
          <th title="To all players together">sent</th>
          <th title="From all players together">received</th>
        </tr>
      </thead>
      <tbody>{rows.map(rowOf)}</tbody>
      <tfoot>{rowOf(all)}</tfoot>
    </table>
  );
}

/** The server's ticks, its time and bytes by plugin, and the button that records its world. */
export function ServerView({ server }: { server: ServerState }) {
  const profile = server.profile.value;
  const problem = server.problem.value;
  const isRecording = server.isRecording.value;
  const isBehind = profile !== undefined && profile.tickRate < TICK_RATE * KEEPING_UP;
  return (
    <div class="profiler">
      <header>
        <SideButtons server={server} />
        <p class={`headline ${problem || isBehind ? 'over' : ''}`}>
          {problem || (profile ? headlineOf(profile) : 'Measuring.')}
        </p>
      </header>
      <div class="row">
        <button onClick={server.toggleRecording}>
          <i class={isRecording ? 'stop' : 'record'} />
          {isRecording ? 'Stop and save' : "Record the server's world"}
        </button>
      </div>
      {profile && <ServerTable profile={profile} />}
    </div>
  );
}
