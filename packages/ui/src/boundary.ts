import type { Owner } from '@gable/core';
import { Component, type ComponentChildren } from 'preact';

/** Keeps one plugin's broken view from taking the others with it. */
export class Boundary extends Component<{ owner: Owner; children: ComponentChildren }, { broken: boolean }> {
  override componentDidCatch(error: unknown): void {
    this.setState({ broken: true });
    this.props.owner.fail('a view', error);
  }

  override render() {
    return this.state.broken ? null : this.props.children;
  }
}
