import { useState, type ReactNode } from 'react';
import { keyVariableFor, type Endpoint } from '../../src/contract/models';
import { noteOf, type Note } from '../../src/contract/notes';
import { call } from '../bridge';
import { performInDialog } from '../state/changes';
import { useWords } from '../state/words';
import { Button, Field, Input, Select } from '../ui/controls';
import { Dialog } from '../ui/Dialog';
import { Busy, Notice } from '../ui/layout';
import { FailureNotice } from '../ui/notes';
import { messages } from './messages';
import { changeModels, useModels } from './state';

export default function EndpointDialog({
  initial,
  hasKey,
}: {
  initial: Endpoint;
  hasKey?: boolean;
}): ReactNode {
  const m = useWords(messages);
  const [endpoint, setEndpoint] = useState(initial);
  const [key, setKey] = useState('');
  const [models, setModels] = useState<string[]>([]);
  const [outcome, setOutcome] = useState<{ busy?: boolean; good?: string; failure?: Note }>({});
  const canEncrypt = useModels()?.canEncrypt;
  const edit = (changes: Partial<Endpoint>): void => setEndpoint((before) => ({ ...before, ...changes }));
  const input = { endpoint, key: key || undefined };
  const variable = keyVariableFor(endpoint.baseUrl);

  const probe = (work: Promise<string>): void => {
    setOutcome({ busy: true });
    work.then(
      (good) => setOutcome({ good }),
      (error: unknown) => setOutcome({ failure: noteOf(error) }),
    );
  };
  const list = async (): Promise<string> => {
    const found = await call('models.available', input);
    setModels(found);
    if (!endpoint.model) edit({ model: found[0] ?? '' });
    return m.listed(found.length);
  };
  const isComplete = endpoint.name !== '' && endpoint.baseUrl !== '' && endpoint.model !== '';
  return (
    <Dialog
      title={initial.name}
      confirm={{
        label: m.save,
        disabled: !isComplete,
        run: () =>
          performInDialog(call('models.save', input)).then(() => changeModels(call('models.get', {}))),
      }}
    >
      <Field label={m.name}>
        <Input label={m.name} value={endpoint.name} onChange={(name) => edit({ name })} />
      </Field>
      <Field label={m.address}>
        <div className="across">
          <Input
            className="grow"
            label={m.address}
            placeholder="https://…/v1"
            value={endpoint.baseUrl}
            onChange={(baseUrl) => edit({ baseUrl })}
          />
          <Select
            label={m.protocol}
            value={endpoint.protocol}
            options={[
              ['openai', m.compatible],
              ['anthropic', 'Anthropic'],
            ]}
            onChange={(protocol) => edit({ protocol })}
          />
        </div>
      </Field>
      <Field
        label={m.key}
        hint={`${canEncrypt ? m.keyEncrypted : m.keyUntilQuit} ${variable ? m.keyVariable(variable) : ''}`}
      >
        <Input
          type="password"
          label={m.key}
          placeholder={hasKey ? m.keyKept : undefined}
          value={key}
          onChange={setKey}
        />
      </Field>
      <Field label={m.model}>
        <div className="across">
          <Input
            className="grow"
            label={m.model}
            list="model-names"
            value={endpoint.model}
            onChange={(model) => edit({ model })}
          />
          <Button disabled={!endpoint.name} onClick={() => probe(list())}>
            {m.listModels}
          </Button>
        </div>
        <datalist id="model-names">
          {models.map((model) => (
            <option key={model}>{model}</option>
          ))}
        </datalist>
      </Field>
      <div className="across">
        <Button disabled={!isComplete} onClick={() => probe(call('models.test', input).then(() => m.works))}>
          {m.test}
        </Button>
        {outcome.busy && <Busy />}
      </div>
      <div role="status">{outcome.good && <Notice tone="good">{outcome.good}</Notice>}</div>
      <FailureNotice note={outcome.failure} />
    </Dialog>
  );
}
