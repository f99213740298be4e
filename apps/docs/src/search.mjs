// Adds what a reader types into the search and TypeDoc has no entry for: a heading of the manual, and `ctx.physics.spawn`.
import { DeclarationReflection, DocumentReflection, IndexEvent, ReflectionKind, Slugger } from 'typedoc';

const HEADING = /^#{2,3} (.+)$/m;
const FENCED = /^```[^]*?^```/gm;
/** A search multiplies an entry's score by its boost. */
const BOOSTS = { section: 3, context: 2, option: 2, port: 0.5, unexported: 0.2 };
/** A match in a name has the weight 10, and one in a comment 1. */
const SPELLING_WEIGHT = 3;

function sectionsOf(page) {
  const markdown = page.content.map(({ text }) => text).join('');
  // A line of a script can look like a heading.
  const [, ...pieces] = markdown.replace(FENCED, (code) => code.replaceAll('#', ' ')).split(HEADING);
  const slugger = new Slugger({ lowercase: true });
  const sections = [];
  for (let index = 0; index < pieces.length; index += 2) {
    const title = pieces[index].replaceAll('`', '');
    const reflection = new DocumentReflection(title, page, [{ kind: 'text', text: pieces[index + 1] }], {});
    reflection.relevanceBoost = BOOSTS.section;
    sections.push({ reflection, page, anchor: slugger.slug(title) });
  }
  return sections;
}

/** An entry for each member of a context, and for each member of those, under the name that a plugin writes. */
function pathsIn(context, thread) {
  const parent = new DeclarationReflection(thread, ReflectionKind.Namespace, context.project);
  function entryFor(path, member) {
    const reflection = new DeclarationReflection(path, member.kind, parent);
    reflection.relevanceBoost = BOOSTS.context;
    return { reflection, page: member };
  }
  return context.children.flatMap((member) => {
    const inner = member.type?.reflection?.children ?? [];
    const path = `ctx.${member.name}`;
    return [entryFor(path, member), ...inner.map((one) => entryFor(`${path}.${one.name}`, one))];
  });
}

/** Each entry has its `reflection`, the `page` or member that it leads to, and perhaps an `anchor` there. */
export function searchEntries({ manual, references }) {
  const contexts = { MainContext: 'page', WorkerContext: 'worker' };
  const paths = Object.entries(contexts).flatMap(([name, thread]) => pathsIn(references.exported(name), thread));
  return [...manual.pages.flatMap(sectionsOf), ...paths];
}

/** Ranks the results, with what cannot be imported last, and keeps TypeDoc's `__type` out of the names that they show. */
export function tidySearch(project, { packages, definitions }) {
  for (const { options, ports } of definitions.contracts.values()) {
    for (const { reflection } of options) reflection.relevanceBoost = BOOSTS.option;
    for (const { reflection } of ports) reflection.relevanceBoost = BOOSTS.port;
  }
  const lower = (reflection) => {
    reflection.relevanceBoost = BOOSTS.unexported;
    reflection.traverse(lower);
  };
  const declarations = project.getChildrenByKind(ReflectionKind.Module).flatMap(({ children = [] }) => children);
  for (const declaration of declarations.filter((one) => !packages.isExported(one))) lower(declaration);
  for (const literal of project.getReflectionsByKind(ReflectionKind.TypeLiteral)) {
    if (literal.name === '__type') literal.getFullName = (separator) => literal.parent.getFullName(separator);
  }
}

/** Other ways in which a reader writes a name: `ui.panel`, `defineMain()`, `@gable/core`, and `color`. */
function spellingsOf(reflection) {
  if (reflection.isDocument()) return [];
  const { name, parent } = reflection;
  const spellings = [name.replace(/(c)olour/i, '$1olor').replace(/(c)entre/i, '$1enter')].filter((one) => one !== name);
  const holder = parent.name === '__type' ? parent.parent : parent;
  const isMember = holder.kindOf([ReflectionKind.ClassOrInterface, ReflectionKind.Variable, ReflectionKind.Namespace]);
  const path = isMember && !name.startsWith('ctx.') ? `${holder.name}.${name}` : name;
  if (reflection.kindOf([ReflectionKind.Function, ReflectionKind.Method])) spellings.push(`${path}()`);
  else if (isMember || reflection.kindOf(ReflectionKind.Module)) spellings.push(path);
  // The index drops the punctuation at the ends of a word, but not an underscore. A query matches any part of a word.
  return spellings.map((spelling) => `_${spelling}_`);
}

/** Lets the search find a name by its other spellings too. */
export function addSpellings(app) {
  app.renderer.on(IndexEvent.PREPARE_INDEX, (event) => {
    // TypeDoc pairs the fields with the results that it keeps, and it keeps none whose boost is 0.
    event.searchResults = event.searchResults.filter(({ relevanceBoost }) => relevanceBoost !== 0);
    event.searchFields = event.searchResults.map((reflection) => ({ spellings: spellingsOf(reflection) }));
    event.searchFieldWeights.spellings = SPELLING_WEIGHT;
  });
}
