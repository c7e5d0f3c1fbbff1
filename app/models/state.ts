import { useEffect } from 'react';
import { create } from 'zustand';
import type { ModelSettings } from '../../src/contract/models';
import { call } from '../bridge';
import { attempt } from '../state/toasts';

const useStore = create<{ settings?: ModelSettings }>()(() => ({}));

export const changeModels = async (change: Promise<ModelSettings>): Promise<void> =>
  useStore.setState({ settings: await change });

export function useModels(): ModelSettings | undefined {
  useEffect(() => void attempt(changeModels(call('models.get', {}))), []);
  return useStore(({ settings }) => settings);
}
