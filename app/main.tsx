import { createRoot } from 'react-dom/client';
import './styles/tokens.css';
import './styles/base.css';
import './ui/ui.css';
import { App } from './shell/App';
import { ErrorBoundary } from './shell/ErrorBoundary';
import { connectCatalog } from './state/catalog';
import { loadPreferences } from './state/preferences';

connectCatalog();
await loadPreferences();
createRoot(document.getElementById('root')!).render(
  <ErrorBoundary>
    <App />
  </ErrorBoundary>,
);
