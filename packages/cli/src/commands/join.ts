import { GableError } from '@gable/core';
import type { HostedGame } from '@gable/core/host';
import type { JoinOptions, net } from '@gable/net';

export type JoinFlags = JoinOptions;

/** Takes a headless game into a world on a server. A link to a world serves as the server's address. */
export async function joinWorld(game: HostedGame, flags: JoinFlags): Promise<void> {
  const network = game.context.find<typeof net>('net')?.service;
  if (!network)
    throw new GableError(
      'This build cannot join a server. Run "gable add online", or choose a build that has it with --build.',
    );
  const link = URL.canParse(flags.server!) ? new URL(flags.server!) : undefined;
  const world = flags.world ?? link?.searchParams.get('world') ?? undefined;
  const server = link ? link.origin + link.pathname : flags.server;
  await network.join({ ...flags, server, world });
}
