import { StrictMode, useCallback, useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import { DepotMap } from "./depot-map.jsx";

function SignIn({ onSignedIn }) {
  const [problem, setProblem] = useState("");
  async function submit(event) {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(event.target));
    const response = await fetch("/api/session", { method: "POST", body });
    if (response.ok) onSignedIn();
    else setProblem("Wrong name or password");
  }
  return (
    <form onSubmit={submit}>
      <input name="user" aria-label="Name" />
      <input name="password" type="password" aria-label="Password" />
      <button type="submit">Sign in</button>
      <p role="alert">{problem}</p>
    </form>
  );
}

function App() {
  const [session, setSession] = useState();
  const refresh = useCallback(async () => setSession(await (await fetch("/api/session")).json()), []);
  useEffect(() => {
    refresh();
  }, [refresh]);
  if (!session) return <p>Loading…</p>;
  return session.user ? <DepotMap /> : <SignIn onSignedIn={refresh} />;
}

createRoot(document.querySelector("#root")).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
