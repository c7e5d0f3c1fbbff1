import { CircleAlert } from 'lucide-react';
import { Component, type ErrorInfo, type ReactNode } from 'react';
import { call } from '../bridge';
import { words } from '../state/words';
import { Button } from '../ui/controls';
import { Empty } from '../ui/layout';
import { messages } from './messages';

export class ErrorBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: Error, { componentStack }: ErrorInfo): void {
    void call('log.write', { text: `${error.stack ?? error.message}${componentStack ?? ''}` });
  }

  override render(): ReactNode {
    if (!this.state.failed) return this.props.children;
    const m = words(messages);
    return (
      <Empty icon={CircleAlert} title={m.crashed} text={m.crashedAbout}>
        <Button look="primary" onClick={() => this.setState({ failed: false })}>
          {m.tryAgain}
        </Button>
        <Button onClick={() => location.reload()}>{m.reload}</Button>
        <Button onClick={() => void call('log.reveal', {})}>{m.showLog}</Button>
      </Empty>
    );
  }
}
