import { Focus } from '../ecs/builtin.ts';
import { physics } from '../physics/contract.ts';
import type { Context } from '../plugin/context.ts';
import type { Contract } from '../plugin/contract.ts';
import type { MainPorts } from '../plugin/ports.ts';
import type { Scope } from '../plugin/scope.ts';
import type { Command } from './commands.ts';
import type { MainContext, RemotePhysics, RemoteVoxels } from './context.ts';
import type { Engine } from './engine.ts';
import type { MapApi } from './maps.ts';
import type { Notice } from './notices.ts';

type EnginePorts = MainPorts<typeof physics.ports>;

/** What a main half gets beyond the context that both threads share. */
export function mainContext(
  engine: Engine,
  scope: Scope,
  contract: Contract,
): Omit<MainContext, keyof Context<Contract, 'main'>> {
  const { host, hub, notices, profile, driver, plugins, entities } = engine;
  const ports = hub.portsFor(scope, physics) as unknown as EnginePorts;
  const tasks = new Set<string>();
  scope.onDispose(() => tasks.forEach((key) => notices.progress(key, '', 1)));

  function progress(label: string, share: number): void {
    if (scope.stopped) return;
    const key = `${scope.id} ${label}`;
    tasks.add(key);
    if (share >= 1) tasks.delete(key);
    notices.progress(key, label, share);
  }

  return {
    system: (phase, run) => host.addSystem(scope, phase, run),
    ports: hub.portsFor(scope, contract),
    input: engine.input.apiFor(scope),
    command: (name, command) => engine.commands.add(scope, name, command as unknown as Command),
    run: (line) => engine.commands.run(line),
    commands: () => engine.commands.list(),
    canvas: engine.canvas,
    view: engine.view,
    pointer: engine.pointer,
    focus: () => entities.oldest(Focus),
    voxels: remoteVoxels(engine, ports),
    physics: remotePhysics(scope, ports),
    map: mapApi(engine, scope, ports, progress),
    files: engine.files,
    clock: {
      get paused() {
        return driver.clock.paused;
      },
      pause: () => void (driver.clock.paused = true),
      resume: () => void (driver.clock.paused = false),
      tick: (count) => driver.tick(count),
      settle: () => driver.settle(),
    },
    plugins: {
      list: () => plugins.list(),
      switch: (id, on) => plugins.switch(id, on),
      options: (id) => host.optionsOf(host.contract(id).id),
      setOptions: (id, values, where = 'running') => plugins.setOptions(id, values, where),
      onFault: (listener) => plugins.faultHooks.add(scope, listener),
    },
    profile: {
      budgets: profile.budgets,
      counters: profile.counters,
      report: () => profile.report(),
      reset: () => profile.reset(),
      onFrame: (listener) => profile.frameHooks.add(scope, listener),
      onOverrun: (listener) => profile.overrunHooks.add(scope, listener),
    },
    notify(given) {
      const notice: Notice = typeof given === 'string' ? { text: given } : given;
      const actions = notice.actions?.map(({ label, run }) => ({ label, run: scope.guard('notice', run) }));
      const dismiss = engine.notify({ ...notice, ...(actions && { actions }) });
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
    ready: engine.ready,
  };
}

function remoteVoxels({ worlds }: Engine, ports: EnginePorts): RemoteVoxels {
  return {
    get palette() {
      return worlds.checkpoint.palette;
    },
    edit: ports.edit.request,
    vetoOf: ports.vetoOf.request,
    get: ports.get.request,
    read: ports.read.request,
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

function mapApi(
  { worlds, formats }: Engine,
  scope: Scope,
  ports: EnginePorts,
  progress: MainContext['progress'],
): MapApi {
  return {
    get markers() {
      return worlds.checkpoint.markers;
    },
    get revision() {
      return worlds.revision;
    },
    get endings() {
      return formats.all.map(({ ending }) => ending);
    },
    setMarkers: ports.markers.request,
    snapshot: ({ session = false } = {}) => worlds.snapshot(session),
    open: (map, options) => worlds.open(map, options),
    onOpen: (listener) => worlds.openHooks.add(scope, listener),
    chooseFirst: (choose) => worlds.firstHooks.add(scope, choose),
    decode: async (name, bytes, options = {}) =>
      worlds.playable(
        `"${name}"`,
        await formats.decode(name, bytes, options, (share) => progress(`Reading ${name}`, share)),
      ),
    encode: (name, map) => formats.encode(name, map),
    addFormat: (format) => formats.added.add(scope, format),
  };
}
