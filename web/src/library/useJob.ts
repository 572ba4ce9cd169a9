import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";

import { Failure } from "./failure";

/** Work that ends sooner than this shows no sign of waiting, which would only flicker. */
const SLOW_MS = 200;

type State<T> =
  | { status: "idle" | "starting" | "slow" | "stopped"; value?: undefined; failure?: undefined }
  | { status: "done"; value: T; failure?: undefined }
  | { status: "failed"; value?: undefined; failure: Failure };

export type Job<T> = State<T> & {
  /** The value, or else the one before it, for a view that should not go blank in between. */
  latest: T | undefined;
  stop: () => void;
  restart: () => void;
  /** Uses the value for the inputs as they are now, once it is shown. Nothing is done if the job ends without one. */
  whenDone: (use: (value: T) => void) => void;
};

/** Runs the work whenever an input changes, and stops the run before. With no work, the job is idle. */
export function useJob<T>(work: ((signal: AbortSignal) => Promise<T>) | undefined, inputs: unknown[]): Job<T> {
  const [restarts, setRestarts] = useState(0);
  const run = useMemo(() => new AbortController(), [...inputs, work === undefined, restarts]);
  const [known, setKnown] = useState<{ run?: AbortController; state?: State<T>; latest?: T }>({});

  const note = (state: State<T>) => {
    if (run.signal.aborted) return;
    setKnown(({ latest }) => ({ run, state, latest: state.status === "slow" ? latest : state.value }));
  };

  useLayoutEffect(() => {
    if (!work) return;
    const timer = setTimeout(() => note({ status: "slow" }), SLOW_MS);
    const finish = (state: State<T>) => {
      clearTimeout(timer);
      note(state);
    };
    work(run.signal).then(
      (value) => finish({ status: "done", value }),
      (error: unknown) => finish({ status: "failed", failure: Failure.of(error) }),
    );
    return () => run.abort();
  }, [run]);

  const state: State<T> = (known.run === run ? known.state : undefined) ?? { status: work ? "starting" : "idle" };
  const [order, setOrder] = useState<{ use: (value: T) => void }>();
  useEffect(() => {
    if (!order || state.status === "starting" || state.status === "slow") return;
    setOrder(undefined);
    if (state.status === "done") order.use(state.value);
  }, [order, state.status, run]);

  return {
    ...state,
    whenDone: (use) => setOrder({ use }),
    latest: known.latest,
    stop: () => {
      note({ status: "stopped" });
      run.abort();
    },
    restart: () => setRestarts(restarts + 1),
  };
}
