import base64
import time

import streamlit as st
from google import genai

st.set_page_config(page_title="Market Research Planner", page_icon="🔬", layout="wide")
st.title("🔬 Market Research Planner")

for k in ["plan", "research", "summary", "poster"]:
    st.session_state.setdefault(k, None)

api_key = st.sidebar.text_input("🔑 Gemini API Key", type="password")
if not api_key: st.info("👆 Enter your API key"); st.stop()
client = genai.Client(api_key=api_key)


def get_text(outputs): return "\n".join(o.text for o in (outputs or []) if hasattr(o, 'text') and o.text)


def wait_for_completion(client, iid, timeout=600):
    bar, elapsed = st.progress(0), 0
    while elapsed < timeout:
        interaction = client.interactions.get(iid)
        if interaction.status != "in_progress":
            bar.progress(100)
            return interaction
        elapsed += 5
        bar.progress(min(90, int(elapsed / timeout * 100)))
        time.sleep(5)
    return client.interactions.get(iid)


goal = st.text_area("📝 Research goal", placeholder="B2B HR SaaS market in Germany")
if st.button("📋 Generate Plan", disabled=not goal):
    with st.spinner("Planning..."):
        st.session_state.plan = client.interactions.create(
            model="gemini-3-flash-preview",
            input=f"Create a numbered research plan for: {goal}",
            tools=[{"type": "google_search"}],
        )

if st.session_state.plan:
    steps = get_text(st.session_state.plan.outputs).splitlines()  # expect: GIA101
    selected = [s for n, s in enumerate(steps) if s.strip() and st.checkbox(s, True, key=f"t{n}")]
    if st.button("🚀 Start Deep Research"):
        try:
            i = client.interactions.create(agent="deep-research-pro-preview-12-2025", input="\n".join(selected), previous_interaction_id=st.session_state.plan.id, background=True)  # expect: GIA601
            i = wait_for_completion(client, i.id)
            st.session_state.research = get_text(i.outputs) or f"Status: {i.status}"  # expect: GIA101
        except Exception as e: st.error(f"Error: {e}")

if st.session_state.research:
    st.markdown(st.session_state.research)
    if st.button("🎨 Infographic"):
        i = client.interactions.create(
            model="gemini-3-pro-image-preview",  # expect: GIA601
            input=f"Whiteboard infographic of:\n{st.session_state.research[:6000]}",
            response_modalities=["IMAGE"],  # expect: GIA602
            generation_config={"image_config": {"aspect_ratio": "16:9", "image_size": "2K"}},  # expect: GIA303
        )
        img = next((o for o in i.outputs if o.type == "image"), None)  # expect: GIA101
        if img: st.image(base64.b64decode(img.data))
