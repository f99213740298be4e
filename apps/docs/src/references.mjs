// Finds the declaration that a name stands for in any package, for `{@link}` tags and for names in running text.
import { Reflection, ReflectionKind } from 'typedoc';

/** `ctx.map.open(map)` or `MapBuilder`: names joined by dots, and perhaps a call. */
const MENTION = /^([A-Za-z_]\w*(?:\.\w+)*)(?:\(.*\))?$/;

/** A member of a declaration, or of the interface or class that is its type. */
function memberOf(reflection, name) {
  const holders = [reflection, reflection?.type?.reflection, reflection?.type?.declaration];
  return holders.flatMap((holder) => holder?.children ?? []).find((child) => child.name === name);
}

const follow = (reflection, members) => members.reduce(memberOf, reflection);

export class References {
  /** For each exported name, its declarations. A few names are exported by two packages. */
  #byName = new Map();

  constructor(project, packages) {
    for (const module of project.getChildrenByKind(ReflectionKind.Module)) {
      const exported = (module.children ?? []).filter((one) => packages.isExported(one));
      for (const one of exported) this.#byName.set(one.name, [...(this.#byName.get(one.name) ?? []), one]);
    }
  }

  /** The export with this name. Where there are two, that of `module` wins, and then the core's. */
  exported(name, module) {
    const all = this.#byName.get(name) ?? [];
    const core = all.find(({ parent }) => parent.name === '@gable/core');
    return all.find(({ parent }) => parent === module) ?? core ?? all[0];
  }

  /** TypeDoc follows a `{@link}` only to what the comment's own file imports. This lets it name any export. */
  completeLinks(project) {
    for (const { comment } of Object.values(project.reflections)) {
      const parts = [comment?.summary ?? [], ...(comment?.blockTags ?? []).map(({ content }) => content)].flat();
      for (const part of parts) {
        if (part.tag !== '@link' || part.target instanceof Reflection) continue;
        const [name, ...members] = part.text.trim().split('.');
        part.target = follow(this.exported(name), members) ?? part.target;
      }
    }
  }

  /** What a piece of inline code refers to, where there is no doubt of it. */
  mentionedBy(code) {
    const path = MENTION.exec(code)?.[1];
    if (!path) return undefined;
    const [name, ...members] = path.split('.');
    if (name === 'ctx') return this.#inContext(members);
    // A plain word such as `add` or `scale` is more often a field than the export of that name.
    const isDistinct = /[A-Z]/.test(name) && this.#byName.get(name)?.length === 1;
    return isDistinct ? follow(this.exported(name), members) : undefined;
  }

  /** What differs between the two threads, as `ctx.physics` does, is not linked. */
  #inContext(members) {
    if (members.length === 0) return undefined;
    const contexts = ['Context', 'MainContext', 'WorkerContext'];
    const [shared, main, worker] = contexts.map((name) => follow(this.exported(name), members));
    if (shared) return shared;
    return main && worker ? undefined : (main ?? worker);
  }
}

/** A plugin for markdown-it that makes a link of each piece of inline code for which `addressOf` gives an address. */
export function linkMentions(parser, addressOf) {
  const { rules } = parser.renderer;
  const plain = rules.code_inline;
  rules.code_inline = (tokens, index, ...rest) => {
    const html = plain(tokens, index, ...rest);
    const before = tokens.slice(0, index);
    const isInLink = before.findLast(({ type }) => type.startsWith('link_'))?.type === 'link_open';
    const address = isInLink ? undefined : addressOf(tokens[index].content);
    return address ? `<a href="${address}">${html}</a>` : html;
  };
}
