/** The script of the page on which the gate plays. */
import { type Budgets, type Files, GableError, messageOf } from '@gable/core';
import type { HostedGame } from '@gable/core/host';
import { type Play, type Programme, play } from './play.ts';

export interface PageJob {
  readonly programme: Programme;
  readonly budgets: Partial<Budgets>;
}

export type PageAnswer = { readonly play: Play; readonly renderer: string } | { readonly error: string };

type Start = (canvas: HTMLCanvasElement, options: object) => HostedGame;

/** The path under which the gate answers for the disk. */
export const DISK = '/gable-disk';

async function askDisk(query: Record<string, string>, init?: RequestInit): Promise<Response> {
  const response = await fetch(`${DISK}?${new URLSearchParams(query).toString()}`, init);
  if (!response.ok) throw new GableError(await response.text());
  return response;
}

/** Names mean the same files as they do without a browser. */
const files: Files = {
  async read(name) {
    const response = await askDisk({ name });
    return new Uint8Array(await response.arrayBuffer());
  },
  async write(name, contents) {
    await askDisk({ name }, { method: 'POST', body: contents as BodyInit });
  },
  async list() {
    const response = await askDisk({});
    return (await response.json()) as string[];
  },
};

function rendererOf(canvas: HTMLCanvasElement): string {
  const gl = canvas.getContext('webgl2')!;
  const { UNMASKED_RENDERER_WEBGL } = gl.getExtension('WEBGL_debug_renderer_info')!;
  return String(gl.getParameter(UNMASKED_RENDERER_WEBGL));
}

/** Answers in JSON, which crosses to Node many times faster than an object does. */
export async function playOnPage(start: Start, { programme, budgets }: PageJob): Promise<string> {
  const canvas = document.querySelector('canvas')!;
  try {
    const game = start(canvas, { map: undefined, files, budgets });
    // As without a browser, the world is empty at first, and time passes only when it is told to.
    await game.run('pause');
    await game.run('new');
    return JSON.stringify({ play: await play(game, programme), renderer: rendererOf(canvas) } satisfies PageAnswer);
  } catch (error) {
    return JSON.stringify({ error: messageOf(error) } satisfies PageAnswer);
  }
}
