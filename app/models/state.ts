import { useEffect } from 'react';
import { create } from 'zustand';
import type { ModelSettings } from '../../src/contract/models';
import { call } from '../bridge';
import { useCatalogVersion } from '../state/catalog';
import { attempt } from '../state/toasts';

const useStore = create<{ settings?: ModelSettings }>()(() => ({}));

export const changeModels = async (change: Promise<ModelSettings>): Promise<void> =>
  useStore.setState({ settings: await change });

export function useModels(): ModelSettings | undefined {
  // An undo can bring an endpoint back, and every change comes with a new catalog.
  const version = useCatalogVersion();
  useEffect(() => void attempt(changeModels(call('models.get', {}))), [version]);
  return useStore(({ settings }) => settings);
}
