// TypeDoc's own theme, with our navigation, addresses, import lines and tables.
import { basename } from 'node:path';
import { DefaultTheme, DefaultThemeRenderContext, JSX, KindRouter, PageEvent, ReflectionKind } from 'typedoc';
import { isPlugin } from './packages.mjs';
import { linkMentions } from './references.mjs';
import { Tables } from './tables.mjs';

const h = JSX.createElement;
const panel = (...children) => h('section', { class: 'tsd-panel tsd-typography' }, ...children);

function routerFor({ found }, searchLinks) {
  return class extends KindRouter {
    /** Addresses such as manual/physics, api/core and api/core/Vec3 stay the same when a title changes. */
    getIdealBaseName(reflection) {
      if (reflection.isDocument()) {
        if (reflection.frontmatter.source) return `source/${reflection.name}`;
        return `manual/${basename(reflection.project.files.getReflectionPath(reflection), '.md')}`;
      }
      const name = reflection.name.replace('@gable/', '').replace(/[^\w-]/g, '-');
      return reflection.parent.isProject() ? `api/${name}` : `${this.getIdealBaseName(reflection.parent)}/${name}`;
    }

    /** Whatever has an address is also in the search. */
    buildPages(project) {
      const pages = super.buildPages(project);
      for (const { page, reflection, anchor } of found) {
        const address = anchor ? `${this.getFullUrl(page)}#${anchor}` : this.getFullUrl(page);
        this.fullUrls.set(reflection, address);
        this.anchors.set(reflection, address.split('#')[1]);
        searchLinks.push(address);
      }
      return pages;
    }
  };
}

function contextFor({ definitions, packages, commandLine }) {
  return class extends DefaultThemeRenderContext {
    constructor(...given) {
      super(...given);
      const tables = new Tables(this, definitions);
      const { moduleReflection, reflectionTemplate } = this;

      const importLine = (reflection) => {
        if (packages.isExported(reflection)) {
          const [statement] = packages.importsOf([reflection]);
          const html = this.markdown(`\`\`\`ts\n${statement}\n\`\`\``);
          return h('div', { class: 'gable-import' }, h(JSX.Raw, { html }));
        }
        return h('p', null, 'This cannot be imported. It is here because public declarations refer to it.');
      };

      const definitionPage = (variable, content) =>
        panel(importLine(variable), this.commentSummary(variable), this.commentTags(variable), content);

      // One table with a sentence for each member takes the place of the whole declaration and the list of names.
      this.reflectionPreview = (reflection) => reflection.children && panel(tables.overview(reflection));
      this.index = () => null;

      this.moduleReflection = (module) => {
        // The list of exports goes last, so the module's comment is left out of it.
        const exports = () => moduleReflection(Object.create(module, { comment: { value: undefined } }));
        const contract = definitions.contractOf(module);
        if (contract) return [definitionPage(contract.variable, tables.contract(contract)), exports()];
        if (module !== commandLine.page) return moduleReflection(module);
        return [panel(this.commentSummary(module), tables.commandLine(commandLine)), exports()];
      };

      this.reflectionTemplate = (page) => {
        const { model } = page;
        const contract = definitions.contracts.get(model);
        if (contract) return definitionPage(model, tables.contract(contract));
        const component = definitions.components.get(model);
        if (component) return definitionPage(model, tables.component(component));
        const isImported = model.parent?.kindOf(ReflectionKind.Module) && !model.kindOf(ReflectionKind.Module);
        if (!isImported) return reflectionTemplate(page);
        return [panel(importLine(model)), reflectionTemplate(page), panel(tables.innerFields(model))];
      };
    }
  };
}

function themeFor(site) {
  const Context = contextFor(site);
  return class extends DefaultTheme {
    getRenderContext(page) {
      return new Context(this.router, this, page, this.application.options);
    }

    buildNavigation(project) {
      const entryFor = (reflection, text = reflection.name) => {
        const members = reflection.kindOf(ReflectionKind.SomeModule) ? (reflection.children ?? []) : [];
        const shown = members.filter((one) => site.packages.isExported(one) || one.kindOf(ReflectionKind.Module));
        const children = shown.toSorted((a, b) => a.name.localeCompare(b.name, 'en')).map((one) => entryFor(one));
        const path = this.router.getFullUrl(reflection);
        return { text, path, kind: reflection.kind, ...(children.length > 0 && { children }) };
      };
      const modules = project.children.toSorted((a, b) => a.name.localeCompare(b.name, 'en'));
      const plugins = modules.filter(isPlugin);
      const engine = modules.filter((module) => !isPlugin(module));
      const start = { text: 'Getting started', path: 'index.html', kind: ReflectionKind.Document };
      const contextEntry = (name, text) => entryFor(site.references.exported(name), text);
      return [
        { text: 'Manual', children: [start, ...site.manual.pages.map((page) => entryFor(page))] },
        contextEntry('MainContext', 'ctx on the page'),
        contextEntry('WorkerContext', 'ctx in the worker'),
        { text: 'Engine API', children: engine.map((module) => entryFor(module)) },
        { text: 'Plugins', children: plugins.map((one) => entryFor(one, one.name.replace('@gable/plugin-', ''))) },
      ];
    }
  };
}

/** Makes links of the API's names wherever the manual or a comment has them as inline code. */
function linkNames(app, references) {
  let model;
  app.renderer.on(PageEvent.BEGIN, (page) => {
    model = page.model;
  });
  function addressOf(code) {
    const target = references.mentionedBy(code);
    return target && target !== model ? app.renderer.router.relativeUrl(model, target) : undefined;
  }
  app.options.setValue('markdownItLoader', (parser) => linkMentions(parser, addressOf));
}

/**
 * `site` holds the `manual`, the `packages`, the `references`, the `definitions`, and what else can be `found` by a search.
 * Returns a list that gets the addresses of those when the site is written.
 */
export function useTheme(app, site) {
  const searchLinks = [];
  linkNames(app, site.references);
  app.renderer.defineRouter('gable', routerFor(site, searchLinks));
  app.renderer.defineTheme('gable', themeFor(site));
  app.options.setValue('router', 'gable');
  app.options.setValue('theme', 'gable');
  return searchLinks;
}
