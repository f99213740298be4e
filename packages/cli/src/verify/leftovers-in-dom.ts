/** Keeps track of listeners, observers and elements. It runs on the page. */
import { type Leftovers, intercept } from './leftovers.ts';

type ListenerArgs = [type: string, listener: unknown, options?: boolean | AddEventListenerOptions];

interface Listening {
  readonly type: string;
  readonly listener: unknown;
  readonly capture: boolean;
  readonly end: () => void;
}

const captures = (options: ListenerArgs[2]) => Boolean(typeof options === 'object' ? options?.capture : options);

/** What to call a target that outlives a plugin. Listeners on any other go when their target does. */
function lastingName(target: EventTarget): string | undefined {
  if (target === window) return 'window';
  if (target === document) return 'document';
  if (target instanceof Element) return `a <${target.localName}> that stays on the page`;
  if (target instanceof MediaQueryList) return 'a media query';
  return target === visualViewport || target === screen.orientation ? `the ${target.constructor.name}` : undefined;
}

function watchListeners(leftovers: Leftovers): void {
  const byTarget = new WeakMap<EventTarget, Set<Listening>>();
  function find(target: EventTarget, [type, listener, options]: ListenerArgs): Listening | undefined {
    const all = [...(byTarget.get(target) ?? [])];
    return all.find((one) => one.type === type && one.listener === listener && one.capture === captures(options));
  }

  intercept(EventTarget.prototype, 'addEventListener', (real, self: EventTarget | undefined, args: ListenerArgs) => {
    const target = self ?? window;
    const [type, listener, options] = args;
    const { signal, once } = (typeof options === 'object' && options) || {};
    const name = lastingName(target);
    real(...args);
    if (name === undefined || find(target, args) || signal?.aborted) return;
    const all = byTarget.get(target) ?? new Set();
    const isOnPage = () => !(target instanceof Element) || target.isConnected;
    const endNote = leftovers.note('listener', `A listener for "${type}" on ${name}`, isOnPage);
    function end(): void {
      all.delete(listening);
      endNote();
    }
    const listening = { type, listener, capture: captures(options), end };
    all.add(listening);
    byTarget.set(target, all);
    signal?.addEventListener('abort', end);
    if (once) real(type, end, { once, capture: listening.capture });
  });
  intercept(EventTarget.prototype, 'removeEventListener', (real, self: EventTarget | undefined, args: ListenerArgs) => {
    find(self ?? window, args)?.end();
    return real(...args);
  });
}

function watchObservers(leftovers: Leftovers, { name, prototype }: { name: string; prototype: object }): void {
  const watched = new WeakMap<object, Set<Node>>();
  intercept(prototype, 'observe', (real, observer: object, args: [Node]) => {
    const targets = watched.get(observer) ?? new Set();
    const [target] = args;
    targets.add(target);
    watched.set(observer, targets);
    leftovers.note('observer', `A ${name}`, () => targets.has(target) && target.isConnected);
    return real(...args);
  });
  intercept(prototype, 'disconnect', (real, observer: object) => {
    watched.get(observer)?.clear();
    return real();
  });
  if (!('unobserve' in prototype)) return;
  intercept(prototype, 'unobserve', (real, observer: object, [target]: [Node]) => {
    watched.get(observer)?.delete(target);
    return real(target);
  });
}

/** Follows properties like `window.onkeydown`. */
function watchHandlers(leftovers: Leftovers, owner: object): void {
  for (const [name, { get, set }] of Object.entries(Object.getOwnPropertyDescriptors(owner))) {
    if (!name.startsWith('on') || !get || !set) continue;
    Object.defineProperty(owner, name, {
      set(this: EventTarget, handler: unknown) {
        const target = lastingName(this);
        const isLive = () => get.call(this) === handler && (!(this instanceof Element) || this.isConnected);
        set.call(this, handler);
        if (target && handler) leftovers.note('listener', `The ${name} of ${target}`, isLive);
      },
    });
  }
}

/** A bundler adds such a link once for each script that an `import()` needs, and the plugin cannot take it away. */
const isBundlers = (element: Element) => element.matches('link[rel=modulepreload]');

function watchElements(leftovers: Leftovers): void {
  function note(made: unknown): unknown {
    if (made instanceof Element)
      leftovers.note('element', `A <${made.localName}>`, () => made.isConnected && !isBundlers(made));
    return made;
  }
  for (const name of ['createElement', 'createElementNS', 'importNode'])
    intercept(Document.prototype, name, (real, _, args: unknown[]) => note(real(...args)));
  intercept(Node.prototype, 'cloneNode', (real, _, args: unknown[]) => note(real(...args)));
  intercept(Element.prototype, 'insertAdjacentHTML', (real, self: Element, args: unknown[]) => {
    const around = () => [...self.children, ...(self.parentElement?.children ?? [])];
    const before = new Set(around());
    real(...args);
    for (const element of around()) if (!before.has(element)) note(element);
  });
}

export function watchDom(leftovers: Leftovers): void {
  leftovers.watchTimers('requestAnimationFrame', ['cancelAnimationFrame']);
  watchListeners(leftovers);
  for (const owner of [window, Document.prototype, HTMLElement.prototype]) watchHandlers(leftovers, owner);
  for (const kind of [ResizeObserver, MutationObserver, IntersectionObserver]) watchObservers(leftovers, kind);
  watchElements(leftovers);
}
