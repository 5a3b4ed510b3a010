void main(){ log("bye"); }
