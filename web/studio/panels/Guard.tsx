import { Component, type ReactNode } from 'react';

interface Props {
  /** It tries again when this changes. */
  subject: unknown;
  fallback: ReactNode;
  children: ReactNode;
}

/** Keeps a fault in what it holds from taking the page, and the user's text, with it. */
export class Guard extends Component<Props, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override componentDidUpdate({ subject }: Props): void {
    if (this.state.failed && subject !== this.props.subject) this.setState({ failed: false });
  }

  override render(): ReactNode {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}
