import {
  createContext,
  memo,
  use,
  useEffect,
  useMemo,
  useRef,
  useState,
  type ComponentProps,
  type ReactNode,
} from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { proseLines } from '../../src/contract/prose';
import { call } from '../bridge';
import { attempt } from '../state/toasts';
import { useWords } from '../state/words';
import './markdown.css';
import { messages } from './messages';

const PART_LENGTH = 3000;
/** Markdown parsers can take quadratic time, so a part that cannot be split further stays plain. */
const PLAIN_LENGTH = 20_000;

const OpenFile = createContext<((file: string) => void) | undefined>(undefined);

function Link({ href = '', children }: ComponentProps<'a'>): ReactNode {
  const openFile = use(OpenFile);
  const isWeb = /^https?:\/\//i.test(href);
  if (!isWeb && (!openFile || /^(?:$|[#/]|[a-z]+:)/i.test(href))) return children;
  return (
    <a
      className="link"
      href={href}
      title={href}
      onClick={(event) => {
        event.preventDefault();
        if (isWeb) void attempt(call('link.open', { url: href }));
        else openFile?.(decodeURI(href).replace(/^\.\/|#.*/g, ''));
      }}
    >
      {children}
    </a>
  );
}

/** Loading an image would tell its server that the text was read. */
function Image({ alt, src }: ComponentProps<'img'>): ReactNode {
  return <span className="muted">[{useWords(messages).image(alt || (src ?? ''))}]</span>;
}

function Task({ checked }: ComponentProps<'input'>): ReactNode {
  return <input type="checkbox" checked={checked} disabled aria-label={useWords(messages).task} />;
}

/** Headings of untrusted text keep their look but stay out of the page's outline. */
const heading = (level: number) =>
  function Heading({ children }: { children?: ReactNode }): ReactNode {
    return <p className={`heading-${level}`}>{children}</p>;
  };

const components: Components = {
  a: Link,
  img: Image,
  input: Task,
  h1: heading(1),
  h2: heading(2),
  h3: heading(3),
  h4: heading(3),
  h5: heading(3),
  h6: heading(3),
};

const Part = memo(function Part({ text }: { text: string }): ReactNode {
  if (text.length > PLAIN_LENGTH) return <pre>{text}</pre>;
  return (
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
      {text}
    </ReactMarkdown>
  );
});

/** Splits between blocks, so that a long or growing text is parsed a part at a time. */
function partsOf(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { offset } of text.length > PART_LENGTH ? proseLines(text) : []) {
    if (offset - start < PART_LENGTH || !/^\n\n\S/.test(text.slice(offset - 2, offset + 1))) continue;
    parts.push(text.slice(start, offset));
    start = offset;
  }
  return [...parts, text.slice(start)];
}

/** Renders untrusted Markdown: HTML stays text and nothing is fetched. Parts appear as they near the view. */
export function Markdown({
  text,
  onOpenFile,
}: {
  text: string;
  onOpenFile?: (file: string) => void;
}): ReactNode {
  const parts = useMemo(() => partsOf(text), [text]);
  const [shown, setShown] = useState(1);
  const end = useRef<HTMLDivElement>(null);
  const hasMore = shown < parts.length;
  useEffect(() => {
    if (!hasMore) return undefined;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && setShown(shown + 1), {
      scrollMargin: '800px',
    });
    observer.observe(end.current!);
    return () => observer.disconnect();
  }, [shown, hasMore]);
  return (
    <OpenFile value={onOpenFile}>
      <div className="markdown">
        {parts.slice(0, shown).map((part, index) => (
          <Part key={index} text={part} />
        ))}
        {hasMore && <div ref={end} />}
      </div>
    </OpenFile>
  );
}
