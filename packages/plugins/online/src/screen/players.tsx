import type { PlayerId } from '@gable/core';
import type { Member, Role } from '@gable/net';
import { useRef, useState } from '@gable/ui';
import { copyFrom, isLoopback, linkTo } from '../link.ts';
import { showChat } from './chat.tsx';
import type { Entrance } from './entrance.tsx';
import type { Parts } from './parts.ts';
import { Connection, Dot } from './signs.tsx';

const ROLE_WORDS: Readonly<Record<Role, string>> = { guest: 'Guest', editor: 'May edit', host: 'Host' };

function Link({ world, isLocked }: { world: string; isLocked: boolean }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<boolean | undefined>(undefined);
  async function copy({ currentTarget }: { currentTarget: HTMLButtonElement }): Promise<void> {
    const worked = await copyFrom(field.current!);
    setCopied(worked);
    if (worked) currentTarget.focus();
  }
  function hint(): string {
    if (copied === false) return 'This browser would not copy it. It is selected, so that you can.';
    if (isLocked) return 'The world is locked, so this link lets no newcomer in.';
    if (isLoopback()) return 'This link works only on this computer.';
    return 'Whoever has this link can join.';
  }
  return (
    <>
      <div class="online-link">
        <button class="main" onClick={copy}>
          {copied ? 'Copied' : 'Copy the link'}
        </button>
        <input ref={field} class="online-field" aria-label="The link" readOnly value={linkTo(world)} />
      </div>
      <p class="dim online-hint" role="status">
        {hint()}
      </p>
    </>
  );
}

/** What a host can do with one player. */
function showControls({ dialogs, network, standing }: Parts, { id, name }: Member): void {
  const now = () => standing.members.value.find((member) => member.id === id);
  async function goBackAfter(work: Promise<void>): Promise<void> {
    await work;
    dialogs.back();
  }
  const setRole = (role: Role) => dialogs.act(() => goBackAfter(network.setRole(id, role)));
  const remove = () => dialogs.act(() => goBackAfter(network.remove(id)));
  const ban = () => dialogs.act(() => goBackAfter(network.ban(id)));

  function Controls() {
    const role = now()?.role;
    return (
      <div class="online">
        <h1>
          <Dot colour={standing.colourOf(id)} /> <bdi>{name}</bdi>
        </h1>
        {role === undefined && <p class="dim">They have left.</p>}
        {role === 'guest' && <button onClick={() => setRole('editor')}>Let them edit</button>}
        {role === 'editor' && <button onClick={() => setRole('guest')}>Stop them editing</button>}
        {role === 'host' && <button onClick={() => setRole('guest')}>Make them a guest</button>}
        {role !== undefined && (
          <>
            <button onClick={remove}>Remove</button>
            <button class="online-danger" onClick={ban}>
              Ban
            </button>
            <p class="dim online-hint">Someone who is removed can soon come back. A ban lasts until a host lifts it.</p>
          </>
        )}
        <dialogs.Problem />
        <button onClick={dialogs.back}>Back</button>
      </div>
    );
  }
  dialogs.push(name, Controls);
}

function MemberRow({ parts, member }: { parts: Parts; member: Member }) {
  const { ctx, standing } = parts;
  const { id, name, role, connected } = member;
  const isMe = id === ctx.players.me;
  const facts = [isMe && 'You', !connected && 'Away', role !== 'guest' && ROLE_WORDS[role]].filter(Boolean);
  return (
    <li>
      <span class="online-member">
        <Dot colour={standing.colourOf(id)} />
        <bdi class="online-name">{name}</bdi>
        <span class="dim">{facts.join(' · ')}</span>
      </span>
      {standing.role.value === 'host' && !isMe && (
        <button class="online-small" aria-label={`Manage ${name}`} onClick={() => showControls(parts, member)}>
          ⋯
        </button>
      )}
    </li>
  );
}

/** The switch shows what the server has said, so a refusal leaves it as it was. */
function Lock({ parts: { dialogs, network, standing } }: { parts: Parts }) {
  const isLocked = standing.locked.value;
  const toggle = () => dialogs.act(() => network.setLocked(!isLocked));
  return (
    <button role="switch" aria-checked={isLocked} class="online-switch" onClick={toggle}>
      Keep newcomers out
    </button>
  );
}

function Banned({ parts: { dialogs, network, standing } }: { parts: Parts }) {
  const banned = standing.banned.value;
  const unban = (id: PlayerId) => dialogs.act(() => network.unban(id));
  if (banned.length === 0) return null;
  return (
    <>
      <h2>Banned</h2>
      <ul class="online-list" aria-label="Banned">
        {banned.map(({ id, name }) => (
          <li key={id}>
            <span class="online-member">
              <bdi class="online-name">{name}</bdi>
            </span>
            <button aria-label={`Unban ${name}`} onClick={() => unban(id)}>
              Unban
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

/** The world's link, everyone who is in it, and the way out. */
export function showPlayers(parts: Parts, entrance: Entrance): void {
  const { dialogs, standing } = parts;
  function Players() {
    const world = standing.world.value;
    const members = standing.members.value;
    return (
      <div class="online">
        <h1>
          <bdi>{world?.name}</bdi>
        </h1>
        {world && <Link world={world.id} isLocked={standing.locked.value} />}
        <h2 class="online-heading">
          {members.length === 1 ? '1 player' : `${members.length} players`}
          <Connection standing={standing} />
        </h2>
        <ul class="online-list" aria-label="Players">
          {members.map((member) => (
            <MemberRow key={member.id} parts={parts} member={member} />
          ))}
        </ul>
        {standing.role.value === 'host' && <Lock parts={parts} />}
        <Banned parts={parts} />
        <dialogs.Problem />
        <div class="online-pair">
          <button onClick={() => showChat(parts)}>Chat</button>
          <button onClick={entrance.leave}>Leave</button>
        </div>
        <button onClick={dialogs.back}>Back</button>
      </div>
    );
  }
  dialogs.push('Players', Players);
}
