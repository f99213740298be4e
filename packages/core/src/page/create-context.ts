import * as check from '../check.ts';
import type { Command, Commands } from '../console/commands.ts';
import { Focus } from '../ecs/builtin.ts';
import type { Input } from '../input/input.ts';
import { physics } from '../physics/contract.ts';
import type { Context } from '../plugin/context.ts';
import type { Contract } from '../plugin/contract.ts';
import type { Hooks } from '../plugin/hooks.ts';
import type { Fault, Host } from '../plugin/host.ts';
import type { MainPorts } from '../plugin/ports.ts';
import type { Scope } from '../plugin/scope.ts';
import type { Supervisor } from '../supervisor/supervisor.ts';
import type { Worlds } from '../supervisor/worlds.ts';
import type { ClockApi, Frame, MainContext, MainPhase, RemotePhysics, RemoteVoxels } from './context.ts';
import type { FrameLoop } from './frame-loop.ts';
import type { Maps } from './maps.ts';
import type { Milestones } from './milestones.ts';
import type { Mirror } from './mirror.ts';
import type { Notice, Notices, Progress } from './notices.ts';
import { playersApi } from './players.ts';
import type { PortHub } from './ports.ts';

type EnginePorts = MainPorts<typeof physics.ports>;

/** The parts that a main half reaches through its context. */
export interface ContextParts extends Pick<MainContext, 'canvas' | 'view' | 'pointer' | 'files' | 'recordings'> {
  readonly milestones: Milestones;
  readonly supervisor: Supervisor;
  readonly host: Host<MainPhase, Frame>;
  readonly hub: PortHub;
  readonly input: Input;
  readonly commands: Commands;
  readonly maps: Maps;
  readonly mirror: Mirror;
  readonly frames: FrameLoop;
  readonly notices: Notices;
  readonly faultHooks: Hooks<[Fault]>;
  notify(notice: Notice): () => void;
}

/** What a main half gets beyond the context that both threads share. */
export type OwnContext = Omit<MainContext, keyof Context<Contract, 'main'>>;

export function mainContext(parts: ContextParts, scope: Scope, contract: Contract): OwnContext {
  const { supervisor, host, hub, notices, commands, milestones } = parts;
  const { profile, switches } = supervisor;
  const ports = hub.portsFor(scope, physics) as unknown as EnginePorts;
  const tasks = new Set<string>();
  scope.onDispose(() => tasks.forEach((key) => notices.progress(key, '', 1)));

  function progress(label: string, share: number, holds?: Progress['holds']): void {
    if (scope.stopped) return;
    const key = `${scope.id} ${label}`;
    tasks.add(key);
    if (share >= 1) tasks.delete(key);
    notices.progress(key, label, share, holds);
  }

  return {
    system: (phase, run) => host.addSystem(scope, phase, run),
    ports: hub.portsFor(scope, contract),
    input: parts.input.apiFor(scope),
    command: (name, command) => commands.add(scope, name, command as unknown as Command),
    run: (line) => commands.run(line),
    runInWords: (line) => commands.runInWords(line),
    commands: () => commands.list(),
    canvas: parts.canvas,
    view: parts.view,
    pointer: parts.pointer,
    focus: () => parts.mirror.entities.oldest(Focus),
    players: playersApi(scope, supervisor, hub),
    voxels: remoteVoxels(supervisor.worlds, ports),
    physics: remotePhysics(scope, ports),
    map: parts.maps.apiFor(scope, ports.markers.request, progress),
    files: parts.files,
    clock: clockApi(scope, supervisor, parts.frames),
    plugins: {
      list: () => switches.list(),
      switch: (id, on) => switches.set(id, on),
      options: (id) => host.optionsOf(host.contract(id).id),
      setOptions: (id, values, where = 'running') => supervisor.setOptions(id, values, where),
      dropOverrides(id, names) {
        const checked = check.list('names', names).map((name) => check.text('each of names', name));
        supervisor.dropOverrides(id, checked);
      },
      configuredOptions: (id) => supervisor.configuredOptionsOf(host.contract(id).id),
      optionDefinitions: (id) => host.contract(id).options,
      onFault: (listener) => parts.faultHooks.add(scope, listener),
    },
    profile: {
      budgets: profile.budgets,
      counters: profile.counters,
      report: () => profile.report(),
      summary: () => profile.summary(),
      reset: () => profile.reset(),
      onReset: (listener) => profile.resetHooks.add(scope, listener),
      onFrame: (listener) => profile.frameHooks.add(scope, listener),
      onOverrun: (listener) => profile.overrunHooks.add(scope, listener),
    },
    recordings: parts.recordings,
    notify(given) {
      const notice: Notice = typeof given === 'string' ? { text: given } : given;
      const actions = notice.actions?.map(({ label, run }) => ({ label, run: scope.guard('notice', run) }));
      const dismiss = parts.notify({ ...notice, ...(actions && { actions }) });
      return actions ? scope.onDispose(dismiss) : dismiss;
    },
    progress,
    notices: {
      get shown() {
        return notices.shown;
      },
      get tasks() {
        return [...notices.tasks.values()];
      },
      dismiss: notices.dismiss,
      onChange: (listener) => notices.changed.add(scope, listener),
    },
    shown: milestones.shown.promise,
    downloaded: milestones.downloaded.promise,
    ready: milestones.ready.promise,
  };
}

function clockApi(scope: Scope, { clock, pacer }: Pick<Supervisor, 'clock' | 'pacer'>, frames: FrameLoop): ClockApi {
  return {
    get paused() {
      return clock.paused;
    },
    pause() {
      clock.paused = true;
    },
    resume() {
      clock.paused = false;
    },
    hold() {
      clock.holds++;
      return scope.onDispose(() => clock.holds--);
    },
    get stopped() {
      return clock.stopped;
    },
    tick: (count) => frames.tick(count),
    interrupt: () => pacer.interrupt(),
    settle: () => pacer.settle(),
  };
}

function remoteVoxels(worlds: Worlds, ports: EnginePorts): RemoteVoxels {
  return {
    get palette() {
      return worlds.checkpoint.palette;
    },
    edit: ports.edit.request,
    vetoOf: ports.vetoOf.request,
    get: ports.get.request,
    read: ports.read.request,
    readData: ports.readData.request,
    count: ports.count.request,
    define: ports.define.request,
    resolve: ports.resolve.request,
  };
}

function remotePhysics(scope: Scope, ports: EnginePorts): RemotePhysics {
  return {
    spawn: (body) => ports.spawn.request({ owner: scope.id, body }),
    despawn: ports.despawn.request,
    raycast: ports.raycast.request,
    sweep: ports.sweep.request,
    overlap: ports.overlap.request,
  };
}
