// The tables on the pages of plugins, components and interfaces, which take the place of their declarations.
import { JSX } from 'typedoc';
import { commentOf } from './comments.mjs';
import { fieldsIn, unlistedFieldsOf } from './fields.mjs';

const h = JSX.createElement;
const code = (text) => h('code', null, text);
const note = (...children) => h('div', { class: 'gable-note' }, ...children);
const listed = (items) => items.flatMap((item, index) => (index > 0 ? [', ', item] : [item]));

const SENTENCE_END = /\.\s/;

/** Which way each kind of port carries, and how the two halves use it. */
const PORT_KINDS = {
  input: 'Input: the main half sets it',
  command: 'Command: the main half sends it',
  request: 'Request: the worker half answers it',
  state: 'State: the worker half sets it',
  event: 'Event: the worker half emits it',
};

/** A value as one would write it in a config. */
const written = (value) => (typeof value === 'number' ? String(value) : JSON.stringify(value)?.replaceAll(',', ', '));

/** `NoInfer` only steers the compiler, and says nothing to a reader. */
const withoutNoInfer = (type) => (type.name === 'NoInfer' ? type.typeArguments[0] : type);

function parameterText({ name, flags }) {
  if (flags.isRest) return `...${name}`;
  return flags.isOptional ? `${name}?` : name;
}

function firstSentenceOf(parts) {
  const last = parts.findIndex(({ kind, text }) => kind === 'text' && SENTENCE_END.test(text));
  if (last < 0) return parts;
  const { text } = parts[last];
  return [...parts.slice(0, last), { kind: 'text', text: text.slice(0, text.search(SENTENCE_END) + 1) }];
}

function rangeOf({ min, max }) {
  if (min !== undefined && max !== undefined) return `, from ${min} to ${max}`;
  if (min !== undefined) return `, at least ${min}`;
  return max === undefined ? '' : `, at most ${max}`;
}

/** Draws the tables of one page. `context` is TypeDoc's render context for that page. */
export class Tables {
  #context;
  #definitions;

  constructor(context, definitions) {
    this.#context = context;
    this.#definitions = definitions;
  }

  contract(contract) {
    return [
      this.#facts(contract),
      this.#options(contract),
      this.#actions(contract),
      this.#service('Service on the main thread', contract, contract.mainService),
      this.#service('Service in the worker', contract, contract.workerService),
      this.#components(contract),
      this.#ports(contract),
      this.#commands(contract),
    ];
  }

  component({ value, fields }) {
    const rows = fields.map((field) => [
      this.#name(field, this.#context.type(field.reflection.type)),
      code(written(field.value)),
      this.#comment(field.reflection),
    ]);
    const mirrored = value.replicated
      ? 'It is mirrored to the main thread.'
      : 'It is not mirrored between the threads.';
    const saved = value.saved ? 'It is saved in maps.' : 'It is not saved.';
    return [
      h('p', null, `This is a component. ${mirrored} ${saved}`),
      this.#section('Fields', null, ['Field', 'Default', 'What it holds'], rows),
    ];
  }

  /** A heading for each command of `gable`, with a table of its flags. */
  commandLine({ commands }) {
    return commands.map(({ name, usage, help, flags }) => {
      const rows = flags.map((flag) => [code(flag.usage), flag.help]);
      const words = [code(`npx gable ${usage}`), h('br'), help];
      const table = rows.length > 0 && this.#table(['Flag', 'What it does'], rows);
      return [this.#heading(`gable ${name}`), h('p', null, words), table];
    });
  }

  /** The members of an interface or a class, its own before those that it inherits. */
  overview({ children }) {
    const named = children.filter((member) => member.name !== 'constructor');
    const sorted = named.toSorted((a, b) => Boolean(a.inheritedFrom) - Boolean(b.inheritedFrom));
    return this.#section(
      'Overview',
      null,
      ['Member', 'What it does'],
      sorted.map((member) => this.#summary(member)),
    );
  }

  /** The fields that are spelt out in a declaration's types, where TypeDoc shows only their names. */
  innerFields(declaration) {
    const pathTo = (field) => field.getFullName().slice(declaration.getFullName().length + 1);
    const fields = unlistedFieldsOf(declaration).filter(commentOf);
    const rows = fields.map((field) => [code(pathTo(field).replaceAll('__type.', '')), this.#comment(field)]);
    return this.#section('Inner fields', null, ['Field', 'What it does'], rows);
  }

  /** A row for a field with all of its comment, or for a method with the first sentence. */
  #summary(member) {
    if (!member.signatures) {
      const type = this.#context.type(member.type ?? member.getSignature?.type);
      return [[this.#link(member), note(member.flags.isOptional && 'optional ', type)], this.#comment(member)];
    }
    const parameters = (member.signatures[0].parameters ?? []).map(parameterText);
    const sentence = firstSentenceOf(commentOf(member)?.summary ?? []);
    return [this.#link(member, `${member.name}(${parameters.join(', ')})`), this.#context.displayParts(sentence)];
  }

  #facts({ value }) {
    const linkTo = (id) => {
      const page = this.#definitions.contractWithId(id)?.page;
      return page ? this.#link(page, id) : code(id);
    };
    const required = value.requires.map(({ id }) => linkTo(id));
    const optional = value.optional.map(linkTo);
    return h(
      'p',
      null,
      ['Its id is ', code(value.id), '. '],
      value.builtin && 'It is a part of the engine, and is always on. ',
      required.length > 0 && ['It requires ', listed(required), '. '],
      optional.length > 0 && ['It also works with ', listed(optional), '.'],
    );
  }

  #options({ variable, value: contract, options }) {
    const rows = options.map((option) => {
      const { reflection, value } = option;
      const type = this.#context.type(reflection.type.typeArguments?.[0]) ?? value.type;
      return [this.#name(option, type, rangeOf(value)), code(written(value.default)), this.#comment(reflection)];
    });
    const usage = contract.builtin
      ? ['Change them in a config, with ', code(`${contract.id}: { … }`), '.']
      : ["Change them in a config's list of plugins, with ", code(`${variable.name}.with({ … })`), '.'];
    return this.#section('Options', usage, ['Option', 'Default', 'What it does'], rows);
  }

  #actions({ actions }) {
    const rows = actions.map((action) => {
      const { label, bindings, contexts } = action.value;
      const controls = bindings.length > 0 ? listed(bindings.map(code)) : 'None';
      return [this.#name(action, `Live in: ${contexts.join(', ') || 'no context at first'}`), controls, label];
    });
    const usage = ['These are their bindings with the default options. ', code('ctx.input.rebind'), ' changes them.'];
    return this.#section('Actions', usage, ['Action', 'Bindings', 'What it does'], rows);
  }

  #service(title, { variable }, type) {
    // A service that is absent without a canvas has the type `Service | undefined`.
    const offered = (type?.types ?? [type]).find((one) => one?.reflection ?? one?.declaration);
    if (!offered) return null;
    // A type that is written out in the contract has no page to link to.
    const inline = (member) => [code(member.name), this.#comment(member)];
    const rows =
      offered.reflection?.children?.map((one) => this.#summary(one)) ?? offered.declaration.children.map(inline);
    const usage = [code(`ctx.use(${variable.name}).service`), ' has the type ', this.#context.type(type), '.'];
    return this.#section(title, usage, ['Member', 'What it does'], rows);
  }

  #components({ variable, value }) {
    const isOwn = (one) => value.components.includes(one.value) || one.variable.parent === variable.parent;
    const components = [...this.#definitions.components.values()].filter(isOwn);
    const rows = components.map(({ variable: component, fields }) => [
      this.#link(component),
      [
        this.#comment(component),
        fields.length > 0 && note('Fields: ', fields.map((one) => one.reflection.name).join(', ')),
      ],
    ]);
    return this.#section('Components', null, ['Component', 'What it holds'], rows);
  }

  #ports({ variable, ports }) {
    const rows = ports.map((port) => {
      const { kind } = port.value;
      const [, payload, answer] = (port.reflection.type.typeArguments ?? []).map(withoutNoInfer);
      const carried = [this.#context.type(payload), kind === 'request' && [' → ', this.#context.type(answer)]];
      const fields = [payload, answer].flatMap(fieldsIn).map((field) => this.#field(field));
      return [this.#name(port, PORT_KINDS[kind]), note(carried), [this.#comment(port.reflection), fields]];
    });
    const usage = ["Another plugin's main half reaches them through ", code(`ctx.use(${variable.name}).ports`), '.'];
    return this.#section('Ports', usage, ['Port', 'Carries', 'What it is for'], rows);
  }

  #commands({ commands }) {
    const rows = commands.map(({ anchor, value }) => [h('code', { id: anchor }, value.usage), value.help]);
    return this.#section('Console commands', null, ['Command', 'What it does'], rows);
  }

  #field(field) {
    return h('div', { class: 'gable-field' }, code(field.name), this.#comment(field));
  }

  #name({ reflection, anchor }, ...details) {
    return [h('code', { id: anchor, class: 'gable-name' }, reflection.name), note(...details)];
  }

  #link(reflection, text = reflection.name) {
    return h('a', { href: this.#context.urlTo(reflection) }, code(text));
  }

  #comment(reflection) {
    return this.#context.displayParts(commentOf(reflection)?.summary);
  }

  /** A heading and a table, or nothing if there are no rows. */
  #section(title, usage, columns, rows) {
    if (rows.length === 0) return null;
    return [this.#heading(title), usage && h('p', null, usage), this.#table(columns, rows)];
  }

  #heading(title) {
    const id = this.#context.slugger.slug(title);
    this.#context.page.pageHeadings.push({ link: `#${id}`, text: title, level: 2 });
    return h('h2', { id }, title);
  }

  #table(columns, rows) {
    const head = h('tr', null, ...columns.map((column) => h('th', null, column)));
    const cell = (content, index) => h('td', { 'data-column': columns[index] }, content);
    const body = rows.map((cells) => h('tr', null, ...cells.map(cell)));
    return h('table', { class: 'gable-members' }, h('thead', null, head), h('tbody', null, body));
  }
}
