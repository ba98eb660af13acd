import React, { useState } from 'react';
import { generateSticker } from './services/geminiService';

const App: React.FC = () => {
  const [prompt, setPrompt] = useState('');
  const [state, setState] = useState<{ outputs: { id: string; url: string }[] }>({ outputs: [] });

  const handleGenerate = async () => {
    const sticker = await generateSticker(prompt, '1K', state.outputs.at(-1)?.id);
    setState(prev => ({ outputs: [...prev.outputs, sticker] }));
  };

  return (
    <main role="main" className="min-h-screen bg-slate-950 p-8 text-white">
      <input value={prompt} onChange={e => setPrompt(e.target.value)} placeholder="A cat who's had enough" />
      <button onClick={handleGenerate}>Forge ✨</button>
      {state.outputs.map(s => <img key={s.id} src={s.url} alt="" />)}
    </main>
  );
};

export default App;
