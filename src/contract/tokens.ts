/** Close for English, and for Chinese too, whose characters take three bytes and most of a token each. */
export const BYTES_PER_TOKEN = 4;

export const tokensIn = (bytes: number): number => Math.ceil(bytes / BYTES_PER_TOKEN);

export const estimateTokens = (text: string): number => tokensIn(new TextEncoder().encode(text).length);
