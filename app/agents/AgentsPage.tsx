import { Bot, Plug } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AGENT_IDS, sourceName } from '../../src/contract/sources';
import { useCatalogVersion, useSummary } from '../state/catalog';
import { openDialog } from '../state/navigation';
import { useMatchingRows } from '../state/search';
import { useCall } from '../state/use-call';
import { useWords } from '../state/words';
import { Button, SearchBox } from '../ui/controls';
import { Empty, Page } from '../ui/layout';
import { FailureNotice } from '../ui/notes';
import { AgentGrid } from './AgentGrid';
import { messages } from './messages';

export default function AgentsPage(): ReactNode {
  const m = useWords(messages);
  const { agents } = useSummary();
  const [query, setQuery] = useState('');
  const rows = useMatchingRows(query);
  const overview = useCall('agents.overview', {}, useCatalogVersion()).value?.agents ?? [];
  const absent = AGENT_IDS.filter((agent) => !agents.includes(agent));
  return (
    <Page
      name="agents"
      about={m.about}
      fills
      actions={
        <Button icon={Plug} onClick={() => openDialog({ kind: 'mcp' })}>
          {m.mcp}
        </Button>
      }
    >
      {agents.length === 0 ? (
        <Empty icon={Bot} title={m.noAgents} text={m.noAgentsAbout} />
      ) : (
        <>
          <div className="toolbar stack">
            {overview
              .flatMap(({ faults }) => faults)
              .map((fault, index) => (
                <FailureNotice key={index} note={fault} />
              ))}
            <div className="across wrapping">
              <SearchBox label={m.search} value={query} onChange={setQuery} />
              <span className="muted small">{m.legend}</span>
              {absent.length > 0 && (
                <span className="badge">{m.notInstalled(absent.map((agent) => sourceName(agent)))}</span>
              )}
            </div>
          </div>
          <AgentGrid rows={rows} overview={overview} />
        </>
      )}
    </Page>
  );
}
